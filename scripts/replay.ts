// `npm run replay -- FILE.phhs...`: plays recorded hands through the table contract, and compares the final stacks.
import { resolve } from "node:path";
import { Command } from "commander";
import { fail, progress, report, useJson } from "./cli/output.js";
import { readUserFile } from "./cli/read-file.js";
import { splitHands } from "./replay/phh.js";
import { startPokerChain } from "./replay/poker-chain.js";
import { startReplayer } from "./replay/replayer.js";

const PROGRESS_EVERY = 50;

async function replay(files: string[], { json }: { json?: boolean }): Promise<void> {
  if (json) useJson();
  const hands = [];
  for (const file of files) {
    // npm runs a script from the package's folder, and names the user's own in INIT_CWD.
    const bytes = await readUserFile(resolve(process.env.INIT_CWD ?? "", file));
    for (const [name, record] of splitHands(bytes, file)) hands.push({ hand: `${file} [${name}]`, record });
  }

  const replayRecord = await startReplayer(await startPokerChain());

  const remarks = [];
  for (const [index, { hand, record }] of hands.entries()) {
    if (index > 0 && index % PROGRESS_EVERY === 0) progress(`Replayed ${index} of ${hands.length} hands`);
    const verdict = await replayRecord(record);
    if (verdict.remark) remarks.push({ hand, ...verdict });
  }
  const failed = remarks.filter(({ passed }) => !passed).length;
  const passed = hands.length - failed;
  const lines = remarks.map((verdict) => `${verdict.passed ? "note" : "FAIL"} ${verdict.hand}: ${verdict.remark}`);
  report({ passed, failed, remarks }, [...lines, `${passed} passed, ${failed} failed`].join("\n"));
  if (failed > 0) process.exitCode = 1;
}

await new Command("npm run replay --")
  .description("Play recorded no-limit hold'em hands through the table contract, and compare the final stacks")
  .argument("<files...>", "hands in the Poker Hand History format, .phhs or .phh")
  .option("--json", "print the result as JSON")
  .action(replay)
  .parseAsync()
  .catch(fail);

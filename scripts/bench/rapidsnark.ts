// rapidsnark as a contender. docs/performance.md describes the two kinds of program.
import { execFile, spawn } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { SheepskinError } from "../../prover/errors.js";
import { ELEMENT_BYTES } from "../../prover/groth16/bn254.js";
import { writeWtns } from "../../prover/groth16/wtns.js";
import { type Contender, timed } from "./timing.js";

const { RAPIDSNARK, RAPIDSNARK_WARM } = process.env;

export const rapidsnarkMethod = RAPIDSNARK_WARM
  ? "one prover object, reused"
  : RAPIDSNARK
    ? "its command line, less its start-up"
    : "not measured: set RAPIDSNARK to the path of its prover program";

export interface Rapidsnark {
  prove: Contender;
  stop(): void;
}

function startWarm(program: string, files: string[]): Rapidsnark {
  const child = spawn(program, files, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let cause = "it stopped";
  for (const emitter of [child, child.stdin]) emitter.on("error", (error: Error) => (cause = error.message));
  return {
    async prove() {
      child.stdin.write("\n");
      const { value, done } = await lines.next();
      if (done) throw new SheepskinError("rapidsnark", `RAPIDSNARK_WARM gave no answer: ${cause}`);
      return JSON.parse(value).ms;
    },
    stop: () => child.kill(),
  };
}

/** Given a witness of the wrong length, the program does all but the proof, so that run is its start-up. */
async function startCold(program: string, [zkey, wtns]: [string, string], folder: string): Promise<Rapidsnark> {
  const empty = join(folder, "empty.wtns");
  await writeFile(empty, writeWtns(new Uint8Array(ELEMENT_BYTES)));
  const outputs = ["proof.json", "public.json"].map((name) => join(folder, name));
  const run = (witness: string): Promise<unknown> => promisify(execFile)(program, [zkey, witness, ...outputs]);
  const [whole, startUp] = [timed(() => run(wtns)), timed(() => run(empty).catch(() => {}))];
  return { prove: async () => (await whole()) - (await startUp()), stop: () => {} };
}

export async function startRapidsnark(
  folder: string,
  zkey: Uint8Array,
  wtns: Uint8Array,
): Promise<Rapidsnark | undefined> {
  const files: [string, string] = [join(folder, "key.zkey"), join(folder, "witness.wtns")];
  await Promise.all([writeFile(files[0], zkey), writeFile(files[1], wtns)]);
  if (RAPIDSNARK_WARM) return startWarm(RAPIDSNARK_WARM, files);
  return RAPIDSNARK ? startCold(RAPIDSNARK, files, folder) : undefined;
}

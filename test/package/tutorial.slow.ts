// Runs docs/tutorial.md. A block's kind is its fence: `sh` runs, `js FILE` is written, `diff FILE` is applied, and
// `text` holds lines that the command before it must print. That command must fail if the fence is `text error`.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { packagePath } from "../../prover/package-path.js";
import { writeProject } from "../support/circom-project.js";
import { outputOf } from "../support/cli.js";
import { shell, startDev } from "../support/user-shell.js";

const blocks = [
  ...readFileSync(packagePath("docs/tutorial.md"), "utf8").matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```/gm),
].map(([, kind, detail, text]) => ({ kind: kind!, detail: detail!, text: text! }));

/** A folder with this checkout linked in, as `npm install <folder>` leaves it. The real installs have their own test. */
function linkedFolder() {
  const folder = dirname(writeProject({ "package.json": "{}" }));
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(packagePath(), join(folder, "node_modules/sheepskin"));
  symlinkSync(packagePath("node_modules/ethers"), join(folder, "node_modules/ethers"));
  const command = `#!/bin/sh\nexec node "${packagePath("dist/scripts/cli.js")}" "$@"\n`;
  writeFileSync(join(folder, "node_modules/.bin/sheepskin"), command, { mode: 0o755 });
  return folder;
}

function applyDiff(path: string, diff: string) {
  const without = (sign: string) =>
    diff
      .split(/(?<=\n)/)
      .flatMap((line) => (line.startsWith(sign) ? [] : [line.slice(1)]))
      .join("");
  const parts = readFileSync(path, "utf8").split(without("+"));
  expect(parts, `${path} has the lines of this diff once:\n${diff}`).toHaveLength(2);
  writeFileSync(path, parts.join(without("-")));
}

let cwd = linkedFolder();
let dev: Awaited<ReturnType<typeof startDev>> | undefined;
afterAll(() => dev?.stop());

test("the tutorial is true, from init to a verified move", { timeout: 900_000 }, async () => {
  for (const [index, { kind, detail, text: written }] of blocks.entries()) {
    const text = written.replaceAll("http://127.0.0.1:3000", () => dev!.url);
    if (kind === "js") writeFileSync(join(cwd, detail), text);
    else if (kind === "diff") applyDiff(join(cwd, detail), text);
    else if (kind === "text") expect(blocks[index - 1]).toMatchObject({ kind: "sh", detail: "" });
    else if (kind !== "sh") expect.fail(`Nothing runs this block:\n${text}`);
    else if (detail === "background") dev = await startDev(cwd, text);
    else {
      const expected = blocks[index + 1]?.kind === "text" ? blocks[index + 1] : undefined;
      const { status, stdout, stderr } = await shell(cwd, text);
      const output = stdout + stderr;
      expect(status !== 0, `${text}\n${output}`).toBe(expected?.detail === "error");
      for (const line of expected?.text.trim().split("\n") ?? []) expect(output).toContain(line);
      cwd = join(cwd, /^cd (.*)/m.exec(text)?.[1] ?? "");
    }
  }
  expect(blocks.at(-1)!.text).toContain("verified");
});

test("the template's play.mjs plays a game to its end", async () => {
  // The tutorial has forbidden 13, which play.mjs might draw.
  const path = join(cwd, "play.mjs");
  writeFileSync(path, readFileSync(path, "utf8").replace("randomInt(1, 101)", "73"));
  const output = await outputOf(shell(cwd, `printf '50\\nten\\n75\\r\\n73\\n1\\n' | node play.mjs ${dev!.url}`));
  expect(output).toMatch(/50: higher, verified.*Type a whole number.*75: lower.*73: correct.*You win\.\n$/s);
});

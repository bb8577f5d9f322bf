// `npm run build`. Loading the real build takes most of a second, so it is skipped when no file that it reads or writes
// has been touched since it last ran. Plain JavaScript, because it runs before any package is installed.
import "../install.js";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const STAMP = join(ROOT, "dist/.build-stamp");
const SETTINGS = ["package.json", "tsconfig.json", "node_modules/.package-lock.json"];
const INPUTS = ["circuits", "contracts", "games", "prover", "scripts", "toolkit", "web", ...SETTINGS];
const OUTPUTS = ["dist", "generated"];

function describe(path) {
  const stats = path === STAMP ? undefined : statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  if (stats.isDirectory()) return readdirSync(path).flatMap((name) => describe(join(path, name)));
  return `${path} ${stats.size} ${stats.ctimeMs}`;
}

function stateOf(names) {
  const files = names.flatMap((name) => describe(join(ROOT, name)));
  return createHash("sha256").update(files.join("\n")).digest("hex");
}

// Taken before the build, so that an edit made during it counts as new.
const inputs = stateOf(INPUTS);
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== inputs + stateOf(OUTPUTS)) {
  const { status } = spawnSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], {
    cwd: ROOT,
    stdio: "inherit",
  });
  if (status === 0) writeFileSync(STAMP, inputs + stateOf(OUTPUTS));
  else process.exitCode = status ?? 1;
}

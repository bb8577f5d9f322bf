import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { SheepskinError } from "../../prover/errors.js";
import { packagePath } from "../../prover/package-path.js";

/** Solidity text by source name: a path from the project's root, or from a package's name. */
export type Sources = Record<string, { content: string }>;

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/.source;
// Comments and strings are matched too, so that the word "import" inside one is passed over.
const TOKEN = new RegExp(`//.*|/\\*[^]*?\\*/|\\bimport\\b[^;"']*(${STRING})|${STRING}`, "g");

export function importsOf(solidity: string): string[] {
  return [...solidity.matchAll(TOKEN)].flatMap(([, quoted]) => quoted?.slice(1, -1) || []);
}

/** The named files and all that they import. */
export function gatherSources(root: string, names: string[]): Sources {
  const sources: Sources = {};
  const visit = (name: string, importer: string): void => {
    if (name in sources) return;
    // solc rejects a byte-order mark, and line endings would change the bytecode's metadata hash.
    const content = new TextDecoder().decode(readFileSync(locate(root, name, importer))).replaceAll("\r\n", "\n");
    sources[name] = { content };
    for (const path of importsOf(content)) {
      visit(/^\.\.?\//.test(path) ? posix.join(posix.dirname(name), path) : path, name);
    }
  };
  for (const name of names) visit(name, "the project");
  return sources;
}

function locate(root: string, name: string, importer: string): string {
  const packageFolders = [root, packagePath()].flatMap(
    (folder) => createRequire(join(folder, "package.json")).resolve.paths(name) ?? [],
  );
  const candidates = name.startsWith("sheepskin/")
    ? [packagePath(name.slice("sheepskin/".length))]
    : [root, ...packageFolders].map((folder) => join(folder, name));
  const path = candidates.find((candidate) => existsSync(candidate));
  if (!path) {
    throw new SheepskinError(
      "compile_failed",
      `${importer} imports ${name}, which is not in the project or its packages`,
    );
  }
  return path;
}

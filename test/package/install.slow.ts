// Installs the package as users do, from a copy of this checkout so that other tests keep their dist/.
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { packagePath } from "../../prover/package-path.js";
import { ServiceClient } from "../../prover/service/client.js";
import { listFiles, portablePath } from "../../toolkit/build/files.js";
import { writeProject } from "../support/circom-project.js";
import { outputOf } from "../support/cli.js";
import { shell, startDev } from "../support/user-shell.js";

vi.setConfig({ testTimeout: 1_500_000, hookTimeout: 1_500_000 });

const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const entryPoints = Object.keys(manifest.exports)
  .filter((entry) => entry !== "./package.json")
  .map((entry) => `sheepskin${entry.slice(1)}`);
const sh = (cwd: string, script: string) => outputOf(shell(cwd, script));

/** With what a checkout gathers in use, none of which may ship. */
function copyOfCheckout() {
  const secrets = [".sheepskin/circuits/a/circuit.zkey", ".sheepskin/circuits/a/Verifier.sol", "keys/a/circuit.zkey"];
  const copy = dirname(writeProject(Object.fromEntries([".env", ...secrets].map((name) => [name, "secret"]))));
  const filter = (path: string) => !["node_modules", ".git", ".sheepskin"].includes(basename(path));
  cpSync(packagePath(), copy, { recursive: true, filter });
  return copy;
}

async function tarball() {
  const copy = copyOfCheckout();
  // A link for each package, and none for the folder: a reinstall in the copy could then remove only links.
  mkdirSync(join(copy, "node_modules"));
  for (const name of readdirSync(packagePath("node_modules")).filter((name) => name !== ".package-lock.json")) {
    symlinkSync(packagePath("node_modules", name), join(copy, "node_modules", name));
  }
  writeFileSync(join(copy, "node_modules/.package-lock.json"), "{}");
  await sh(copy, "npm pack");
  return join(copy, `sheepskin-${manifest.version}.tgz`);
}

async function gitUrl() {
  const copy = copyOfCheckout();
  const commit = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Copy";
  await sh(copy, `git init -q && git add -A && ${commit}`);
  return `git+${pathToFileURL(copy)}`;
}

const stateOf = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => `${name} ${lstatSync(join(folder, name)).mtimeMs}`);

const keys: string[] = [];

describe.each([
  ["the tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s", (_, source) => {
  const folder = dirname(writeProject({ "notes.txt": "" }));
  const installed = join(folder, "node_modules/sheepskin");
  let untouched: string[];
  beforeAll(async () => {
    await sh(folder, `npm install --prefix . '${await source()}'`);
    untouched = stateOf(installed);
  });

  test("holds no key and no verifier", async () => {
    const files = (await listFiles(installed))
      .map((path) => portablePath(installed, path))
      .filter((name) => !name.startsWith("node_modules/"));
    expect(files).toEqual(expect.arrayContaining(["LICENSE", "docs/tutorial.md", "dist/web/public/index.html"]));
    expect(readdirSync(installed).filter((name) => name.startsWith(".") || name === "keys")).toEqual([]);
    const isKeyed = (name: string) => {
      const content = readFileSync(join(installed, name), "latin1");
      return /\.(zkey|ptau)$|Verifier/.test(name) || content.startsWith("zkey") || /deltax1 = \d/.test(content);
    };
    expect(files.filter(isKeyed)).toEqual([]);
  });

  test("runs the bundled games and serves the web app, with nothing to compile but its own verifiers", async () => {
    const dev = await startDev(folder, "npx sheepskin dev");
    try {
      expect(dev.output).not.toMatch(/Compiling (circuits|contracts)/);
      expect(await (await fetch(dev.url)).text()).toContain("main.js");
      for (const path of ["main.js", "worker.js", "docs"]) expect((await fetch(`${dev.url}/${path}`)).ok).toBe(true);

      const service = new ServiceClient(dev.url);
      const games = ["RockPaperScissors", "HuntingTheWolf", "PokerTable", "House"];
      expect(Object.keys((await service.deployment()).contracts)).toEqual(expect.arrayContaining(games));
      for (const { name } of await service.circuits()) {
        keys.push(JSON.stringify((await service.circuit(name).verificationKey()).vk_delta_2));
      }
      const played = await sh(
        folder,
        `npx sheepskin play rps --bot --move rock --stake 0.01 --json --service ${dev.url}`,
      );
      expect(JSON.stringify(JSON.parse(played))).toMatch(/"moves":\["rock","(rock|paper|scissors)"\]/);
    } finally {
      await dev.stop();
    }
  });

  test("starts a project whose test passes", async () => {
    expect(await sh(folder, "npx sheepskin init game")).not.toContain("npm install");
    expect(await sh(join(folder, "game"), "npm test")).toMatch(/pass 6\n. fail 0/);
  });

  test("has code and types for every export", async () => {
    const imports = entryPoints.map((entry, index) => `import * as entry${index} from "${entry}";\n`).join("");
    const names = entryPoints.map((_, index) => `Object.keys(entry${index})`);
    writeFileSync(join(folder, "names.mjs"), `${imports}console.log(JSON.stringify([${names}]));`);
    const exported: string[][] = JSON.parse(await sh(folder, "node names.mjs"));
    // Each value that the code exports must have a type, and not `any`.
    const uses = exported.flatMap((list, index) => list.map((name) => `typed(entry${index}.${name});\n`));
    const typed = "declare function typed<T>(value: 0 extends 1 & T ? never : T): void;\n";
    writeFileSync(join(folder, "uses.mts"), imports + typed + uses.join(""));
    expect(exported.map(({ length }) => length)).not.toContain(0);
    const tsc = packagePath("node_modules/typescript/bin/tsc");
    await sh(
      folder,
      `node '${tsc}' --noEmit --strict --target es2023 --module nodenext --skipDefaultLibCheck uses.mts`,
    );
  });

  // Our lock file and overrides do not reach an installer, who gets the newest of everything.
  test("can load even those dependencies that ask for a later Node than it does", async () => {
    const oldest = `${manifest.engines.node.replace(">=", "")}.0`;
    const query = `:attr(engines, [node]):not(:semver(${oldest}, :attr(engines, [node])))`;
    const doubtful = JSON.parse(await sh(folder, `npm query '${query}'`));
    for (const { name, path } of doubtful) {
      expect(await shell(path, `node -e 'import("${name}")'`), name).toMatchObject({ status: 0 });
    }
  });

  test("has had nothing written inside it", () => {
    expect(stateOf(installed)).toEqual(untouched);
  });
});

test("the two installs have different keys for every circuit", () => {
  const circuits = readdirSync(packagePath("circuits")).filter((name) => name.endsWith(".circom"));
  expect(new Set(keys).size).toBe(2 * circuits.length);
});

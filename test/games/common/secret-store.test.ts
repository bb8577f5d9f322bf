import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { FileSecretStore } from "../../../games/common/node/file-secret-store.js";
import { exportSecrets, importSecrets, MemorySecretStore } from "../../../games/common/secret-store.js";
import { packagePath } from "../../../prover/package-path.js";
import { outputOf, run } from "../../support/cli.js";

const deployment = `0x${"ab".repeat(32)}`;
const key = { deployment, name: "rockpaperscissors-7" };
const secret = { context: "5", move: "1", salt: "83" };
/** As it lies on users' disks. Every later release must open it. */
const VERSION_1 = `{
  "format": "sheepskin-secrets",
  "version": 1,
  "secrets": [
    {
      "deployment": "${deployment}",
      "name": "rockpaperscissors-7",
      "secret": {
        "context": "5",
        "move": "1",
        "salt": "83"
      }
    }
  ]
}
`;

let root: string;
let store: FileSecretStore;
let file: string;
beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), "sheepskin-secrets-"));
  store = new FileSecretStore(join(root, "share", "secrets"));
  file = join(store.folder, deployment, `${key.name}.json`);
});
afterEach(() => rm(root, { recursive: true }));

async function plant(text: string) {
  await mkdir(join(store.folder, deployment), { recursive: true });
  await writeFile(file, text);
}

/** Another process with the same folder. `before` runs first, and `body` has `store`. */
function client(body: string, before = "") {
  const module = pathToFileURL(packagePath("dist/games/node/index.js"));
  const script = `${before}; const store = new (await import("${module}")).FileSecretStore(); ${body}`;
  return run(root, process.execPath, ["--input-type=module", "-e", script], { SHEEPSKIN_SECRETS: store.folder });
}

describe("the format", () => {
  test("is written as version 1", async () => {
    await store.add({ ...key, secret });
    expect(await readFile(file, "utf8")).toBe(VERSION_1);
  });

  test.each([VERSION_1, `\uFEFF${VERSION_1.replaceAll("\n", "\r\n")}`])("is read as version 1 (%#)", async (text) => {
    await plant(text);
    expect(await store.get(key)).toEqual(secret);
  });

  test.each([
    ["a later version", VERSION_1.replace('"version": 1', '"version": 2'), "is not in format version 1"],
    ["a file cut short", VERSION_1.slice(0, -20), "is not valid JSON"],
    ["two salts", VERSION_1.replace('"move"', '"salt"'), "repeats a name at line 11"],
    ["another kind of file", '{"salt": "83"}', "is not a Sheepskin secrets file"],
    ["a salt that lost its quotes", VERSION_1.replace('"83"', "83"), "its values must be strings"],
  ])("refuses %s by name, without quoting or replacing it", async (_, text, problem) => {
    await plant(text);
    for (const call of [() => store.get(key), () => store.add({ ...key, secret }), () => store.list()]) {
      const { message } = (await call().catch((error) => error)) as Error;
      expect(message).toContain(problem);
      expect(message.split(file)).toHaveLength(2);
      expect(message.replace(file, "")).not.toContain("83");
    }
    expect(await readFile(file, "utf8")).toBe(text);
  });

  test.each(["../outside", "Upper", "a.b", ""])("refuses the name %j", async (name) => {
    await expect(store.add({ deployment, name, secret })).rejects.toThrow("must have a name of");
    expect(await readdir(root)).toEqual([]);
  });

  test("keeps the runs of a local chain apart", async () => {
    await store.add({ ...key, secret });
    expect(await store.get({ ...key, deployment: `0x${"cd".repeat(32)}` })).toBeUndefined();
  });
});

describe.skipIf(process.platform === "win32")("on disk", () => {
  const modeOf = async (path: string) => ((await stat(path)).mode & 0o777).toString(8);

  test("only the owner can read or list, whatever the umask", async () => {
    await outputOf(client(`await store.add(${JSON.stringify({ ...key, secret })})`, "process.umask(0)"));
    const paths = [store.folder, join(store.folder, deployment), file];
    expect(await Promise.all(paths.map(modeOf))).toEqual(["700", "700", "600"]);
  });

  test.each([
    ["half-way through the write", "writeFile", "await real(args[0], args[1].slice(0, 99), args[2])", undefined],
    ["before the link", "link", "", undefined],
    ["after the link", "link", "await real(...args)", secret],
  ])("a kill %s loses nothing, and blocks nobody", async (_, step, lastAct, survivor) => {
    const earlier = { deployment, name: "earlier", secret: { salt: "1" } };
    await store.add(earlier);
    const trap = `
      const fs = (await import("node:fs")).promises, real = fs.${step};
      fs.${step} = async (...args) => { ${lastAct}; console.log("killed"); process.kill(process.pid, "SIGKILL"); };
      (await import("node:module")).syncBuiltinESMExports()`;
    const { stdout } = await client(
      `await store.add(${JSON.stringify({ ...key, secret })}); console.log("added")`,
      trap,
    );
    expect(stdout).toBe("killed\n");

    expect(await store.list()).toEqual(survivor ? [earlier, { ...key, secret }] : [earlier]);
    const folder = join(store.folder, deployment);
    for (const name of await readdir(folder)) expect(await modeOf(join(folder, name))).toBe("600");
    expect(await store.add({ ...key, secret: { salt: "2" } })).toEqual(survivor ?? { salt: "2" });
  });

  test("two clients at once keep all of their own secrets, and agree on each that they race for", async () => {
    const race = (me: string, other: string) =>
      client(`
        const add = (name) => store.add({ deployment: "${deployment}", name, secret: { by: "${me}" } });
        await add("ready-${me}");
        while (!(await store.get({ deployment: "${deployment}", name: "ready-${other}" })));
        const held = [];
        for (let index = 0; index < 25; index++) {
          held.push((await Promise.all([add("both-" + index), add("${me}-" + index)]))[0].by);
        }
        console.log(held.join())`);
    const [ann, bob] = await Promise.all([outputOf(race("ann", "bob")), outputOf(race("bob", "ann"))]);
    expect(ann).toBe(bob);
    for (const [index, by] of ann.trim().split(",").entries()) {
      expect(await store.get({ deployment, name: `both-${index}` })).toEqual({ by });
    }
    expect(await store.list()).toHaveLength(2 + 3 * 25);
  });

  test("`sheepskin secrets` moves them through a private file, and never overwrites one", async () => {
    const secrets = (folder: string, ...args: string[]) =>
      run(root, process.execPath, [packagePath("dist/scripts/cli.js"), "secrets", ...args], {
        SHEEPSKIN_SECRETS: folder,
      });
    await store.add({ ...key, secret });
    await outputOf(secrets(store.folder, "export", "backup.json"));
    expect(await modeOf(join(root, "backup.json"))).toBe("600");
    expect(await secrets("other", "export", "backup.json")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("exists already"),
    });
    expect(await outputOf(secrets("other", "import", "backup.json"))).toMatch(/^Added 1 secret to/);
    expect(await new FileSecretStore(join(root, "other")).get(key)).toEqual(secret);
  });
});

test("an import that conflicts adds nothing, and one that repeats adds only what is new", async () => {
  const other = new MemorySecretStore();
  await other.add({ deployment, name: "new", secret });
  await other.add({ ...key, secret: { ...secret, move: "2" } });
  await store.add({ ...key, secret });
  await expect(importSecrets(store, await exportSecrets(other))).rejects.toThrow("Nothing was imported");
  expect(await store.list()).toHaveLength(1);
  expect(await importSecrets(store, VERSION_1)).toBe(0);
});

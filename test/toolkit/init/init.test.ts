import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../../prover/package-path.js";
import { initProject } from "../../../toolkit/init/init.js";
import { sourceOfCopy } from "../../../toolkit/init/package-file.js";
import { writeProject } from "../../support/circom-project.js";
import { outputOf, sheepskin } from "../../support/cli.js";

const folderWith = (files: Record<string, string> = {}) => dirname(writeProject({ "notes.txt": "", ...files }));
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

test("makes a new folder, with a package.json that asks for this very Sheepskin", async () => {
  const { folder, files, next } = JSON.parse(
    await outputOf(sheepskin(folderWith(), "init", "games/My Game!", "--json")),
  );
  expect(files).toEqual(expect.arrayContaining(["circuits/hint.circom", "deploy.json", ".gitignore"]));
  expect(files.filter((file: string) => !existsSync(join(folder, file)))).toEqual([]);
  expect(next).toEqual(['cd "games/My Game!"', "npm install", "npm test", "npm start", "node play.mjs"]);

  const { name, scripts, dependencies } = JSON.parse(read(folder, "package.json"));
  expect([name, scripts]).toEqual(["my-game", { start: "sheepskin dev", test: "node --test" }]);
  expect(resolve(folder, dependencies.sheepskin.replace("file:", ""))).toBe(packagePath());
});

test("adds to a project, as Windows saves one, and keeps all that is the user's", async () => {
  const own = {
    name: "mine",
    scripts: { start: "vite", test: 'echo "Error: no test specified" && exit 1' },
    devDependencies: { sheepskin: "0.1.0" },
  };
  const folder = folderWith({
    "package.json": `\uFEFF${JSON.stringify(own)}\r\n`,
    ".gitignore": "node_modules\r\nbuild",
    "README.md": "Mine",
  });
  const { next } = JSON.parse(await outputOf(sheepskin(folder, "init", "--json")));
  expect(next).toEqual(["npm install", "npm test", "npx sheepskin dev", "node play.mjs"]);
  expect(JSON.parse(read(folder, "package.json"))).toEqual({
    ...own,
    scripts: { start: "vite", test: "node --test" },
    dependencies: { ethers: expect.stringMatching(/^\^6/) },
  });
  expect(read(folder, "README.md")).toBe("Mine");
  expect(read(folder, ".gitignore")).toMatch(/^node_modules\r\nbuild\n\.sheepskin\n/);
});

test.each([
  [{ "deploy.json": "{}", "play.mjs": "" }, "has deploy.json, play.mjs already"],
  [{ "package.json": '{ "name": "mine", }' }, "package.json is not valid JSON"],
  [{ "package.json": "[]" }, "must hold a JSON object"],
  [{ contracts: "" }, "has contracts already"],
])("writes nothing beside %o", async (files, message) => {
  const folder = folderWith(files);
  const before = readdirSync(folder);
  await expect(initProject(folder)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual(before);
});

test("refuses a file, and Sheepskin's own folder", async () => {
  await expect(initProject(join(folderWith(), "notes.txt"))).rejects.toThrow("is a file");
  await expect(initProject(packagePath())).rejects.toThrow("Sheepskin's own folder");
});

test.each([
  ["file:../sheepskin-0.1.0.tgz", "file:../../sheepskin-0.1.0.tgz"],
  ["git+file:///src/sheepskin", "git+file:///src/sheepskin"],
  ["^0.1.0", "^0.1.0"],
  [undefined, "file:../node_modules/sheepskin"],
])("below a folder that installed %s, a project asks for %s", async (sheepskin, expected) => {
  const parent = folderWith({ "package.json": JSON.stringify({ dependencies: { sheepskin } }) });
  expect(await sourceOfCopy(join(parent, "node_modules/sheepskin"), join(parent, "game"))).toBe(expected);
});

// Runs the examples of docs/testing.md and docs/circuits.md as a user would, with the package in node_modules.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../../prover/package-path.js";
import { writeProject } from "../../support/circom-project.js";
import { outputOf, run, sheepskin } from "../../support/cli.js";

function blocks(page: string, heading: string) {
  const fenced = readFileSync(packagePath("docs", page), "utf8").matchAll(/^```(.+)\n([\s\S]*?)^```$/gm);
  return [...fenced].filter((block) => block[1] === heading).map((block) => block[2]!);
}

function projectOf(page: string, files: Record<string, string>) {
  const [circuit] = blocks(page, "circom circuits/divide.circom");
  return dirname(writeProject({ ...files, "circuits/divide.circom": circuit! }));
}

it("passes the tests of docs/testing.md under Node's own runner", async () => {
  const root = projectOf("testing.md", { "divide.test.mjs": blocks("testing.md", "js").join("\n") });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(packagePath(), join(root, "node_modules/sheepskin"), "junction");
  const output = await outputOf(run(root, process.execPath, ["--test-reporter=tap", "divide.test.mjs"]));
  expect(output).toContain("# pass 5\n# fail 0");
});

it("prints the fault that docs/circuits.md shows, and exits with 1", async () => {
  const root = projectOf("circuits.md", { "input.json": '{ "a": 17, "b": 5 }' });
  const { status, stdout } = await sheepskin(root, "check", "divide", "input.json");
  expect({ status, stdout }).toEqual({ status: 1, stdout: blocks("circuits.md", "text").at(-1) });
});

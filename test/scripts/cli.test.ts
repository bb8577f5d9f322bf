import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../prover/package-path.js";
import { CLI, run, sheepskin } from "../support/cli.js";
import { sampleProject } from "../support/sample-project.js";

const root = sampleProject();

test("--help lists every command, and loads no package but the parser", async () => {
  const { status, stdout, stderr } = await run(root, process.execPath, [CLI, "--help"], { NODE_DEBUG: "esm" });
  expect(status).toBe(0);
  for (const file of readdirSync(packagePath("scripts/commands")))
    expect(stdout).toContain(`  ${basename(file, ".ts")} `);
  expect(new Set(stderr.match(/(?<=\/node_modules\/)[\w@-]+/g))).toEqual(new Set(["commander"]));
});

test.each([
  [["biuld"], "usage", "unknown command 'biuld'"],
  [["prove", "split"], "usage", "give a circuit and an input file"],
  [["deploy", "--set", "fee"], "usage", "Write it as name=value"],
  [["verify", "split", "absent.json"], "invalid_input", "absent.json does not exist"],
  [["build", "spilt"], "unknown_circuit", "no circuit named spilt"],
])("%j fails with the code %s, and says why", async (args, code, message) => {
  const { status, stdout, stderr } = await sheepskin(root, ...args, "--json");
  expect([status, JSON.parse(stdout).error.code]).toEqual([1, code]);
  expect(stderr).toContain(message);
});

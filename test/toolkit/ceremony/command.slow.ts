import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createDevChain } from "../../../toolkit/chain/dev-chain.js";
import { writeProject } from "../../support/circom-project.js";
import { outputOf, sheepskin } from "../../support/cli.js";
import { noOutsideData, outsideData } from "../../support/outside-data.js";
import { makePtau, squaringCircuit } from "../../support/ptau.js";

const source = (constraints: number, outputs: number) => ({
  "input.json": '{ "x": 3 }',
  "circuits/squares.circom": squaringCircuit(constraints, outputs),
});
const json = async (cwd: string, ...args: string[]) => JSON.parse(await outputOf(sheepskin(cwd, ...args, "--json")));

async function ptauArguments() {
  if (!noOutsideData) return ["--ptau", outsideData("ptau/powersOfTau28_hez_final_11.ptau")];
  const { bytes, hash } = await makePtau(4);
  return ["--ptau", writeProject({ "own.ptau": bytes }), "--ptau-hash", hash];
}

test("a ceremony on several machines ends in a deployed verifier that names its contributors", async () => {
  const [files, ptau] = [source(noOutsideData ? 12 : 1100, 3), await ptauArguments()];
  const coordinator = dirname(writeProject(files));
  const started = await json(coordinator, "ceremony", "start", "circuits/squares.circom", ...ptau);
  expect(started.ptau.published).toBe(!noOutsideData);

  let sent = join(coordinator, started.file);
  const hashes: string[] = [];
  for (const name of ["First", "Second"]) {
    const home = dirname(writeProject({ "key.zkey": readFileSync(sent) }));
    const { file, contributions } = await json(home, "ceremony", "contribute", "key.zkey", "key.zkey", "--name", name);
    hashes.push(contributions.at(-1).hash);
    sent = join(home, file);
  }
  copyFileSync(sent, join(coordinator, "ceremonies/squares/returned (1).zkey"));
  const beacon = ["--value", `0x${"5e".repeat(32)}`, "--source", "Block 7"];
  const finished = await sheepskin(coordinator, "ceremony", "beacon", "squares", ...beacon);
  expect(finished.stdout).toMatch(/1\. First.*2\. Second.*3\. Beacon 5e5e.* from Block 7.*commit that folder/s);
  expect(finished.stderr).not.toContain("Warning");

  const clone = dirname(writeProject(files));
  cpSync(join(coordinator, "keys"), join(clone, "keys"), { recursive: true });
  const verify = (...more: string[]) => ["ceremony", "verify", "squares", ...ptau.slice(0, 2), "--expect", ...more];
  expect(await json(clone, ...verify(...hashes))).toMatchObject({ finished: true });
  const refused = await sheepskin(clone, ...verify("0".repeat(128), "--json"));
  expect([refused.status, JSON.parse(refused.stdout).error.code]).toEqual([1, "bad_artifact"]);

  writeFileSync(join(clone, "proof.json"), await outputOf(sheepskin(clone, "prove", "squares", "input.json")));
  expect(await json(coordinator, "verify", "squares", join(clone, "proof.json"))).toEqual({ valid: true });

  const server = await (await createDevChain()).listen(0);
  const deployed = await outputOf(sheepskin(clone, "deploy", "--rpc", server.url)).finally(() => server.close());
  expect(deployed).toMatch(/SquaresVerifier .* ceremony key, by First, Second/);
});

test.skipIf(noOutsideData)("250 constraints and 10 public signals do not fit the published 2^8", async () => {
  const ptau = outsideData("ptau/powersOfTau28_hez_final_08.ptau");
  const result = await sheepskin(
    dirname(writeProject(source(250, 10))),
    "ceremony",
    "start",
    "squares",
    "--ptau",
    ptau,
  );
  expect(result.status).toBe(1);
  expect(result.stderr).toContain("needs 2^9 (powersOfTau28_hez_final_09.ptau or larger)");
  expect(result.stderr).not.toContain("Making");
});

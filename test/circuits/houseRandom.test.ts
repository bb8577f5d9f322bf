import { buildPoseidonReference } from "circomlibjs";
import { beforeAll, describe, expect, it } from "vitest";
import { keeperValue, keeperValueInput, secretCommitment } from "../../games/common/keeper-value.js";
import { SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { loadCircuit, type TestCircuit } from "../../toolkit/testing/index.js";

const COMMITTED = "the secret is the committed one";
const input = keeperValueInput(1234n, 99n);

let circuit: TestCircuit;
beforeAll(async () => {
  circuit = await loadCircuit("houseRandom");
});

it("fits a domain of 512", () => {
  circuit.expectConstraints(453);
});

it("gives Poseidon(secret, seed), as TypeScript and circomlibjs do", async () => {
  const poseidon = await buildPoseidonReference();
  const reference = (...values: bigint[]) => poseidon.F.toObject(poseidon(values));
  for (const secret of [0n, 1234n, r - 1n]) {
    expect(secretCommitment(secret)).toBe(reference(secret));
    for (const seed of [0n, 99n, r - 1n]) {
      expect(keeperValue(secret, seed)).toBe(reference(secret, seed));
      expect(circuit.run(keeperValueInput(secret, seed))).toEqual({ value: reference(secret, seed) });
    }
  }
});

it("makes the value, the commitment and the seed public, in the contract's order, and not the secret", async () => {
  const witness = await circuit.forge(input, {});
  expect(witness.publicSignals).toEqual([keeperValue(1234n, 99n), secretCommitment(1234n), 99n]);
  expect(witness.satisfiesR1cs()).toBe(true);
});

describe("a house that wants another value cannot", () => {
  it("use another secret", async () => {
    const forged = await circuit.expectForgeryFails({ ...input, secret: 1235n }, COMMITTED);
    expect(forged.outputs).toEqual({ value: keeperValue(1235n, 99n) });
  });

  it("claim that another secret hashes to the commitment", async () => {
    const rule = "signal opened <== Poseidon(1)([secret])";
    await circuit.expectForgeryFails({ ...input, secret: 1235n }, rule, { opened: input.secretCommitment });
  });

  it.each([
    ["state it outright", { value: 7n }],
    ["open with one secret and hash another", { "Poseidon#2.inputs[0]": 1235n }],
    ["hash another seed than the public one", { "Poseidon#2.inputs[1]": 100n }],
  ])("%s", async (_, signals) => {
    const forged = await circuit.expectForgeryFails(input, "value <== Poseidon(2)([secret, seed])", signals);
    expect(forged.publicSignals.slice(1)).toEqual([input.secretCommitment, input.seed]);
    expect(forged.outputs.value).not.toBe(keeperValue(1234n, 99n));
  });
});

import { expect, it } from "vitest";
import { commit } from "../../games/common/commitment.js";
import { encodeRpsCommit } from "../../games/rps/inputs.js";
import { MOVES } from "../../games/rps/rules.js";
import { SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { loadCircuit } from "../../toolkit/testing/index.js";
import { expectOnlyRuleStops } from "../support/forgery.js";

const circuit = await loadCircuit("rpsCommit");

it("takes 263 constraints of its 300", () => {
  circuit.expectConstraints(263);
  expect(circuit.info.publicSignals).toEqual(["commitment", "context"]);
});

it.each(MOVES)("commits to %s as the TypeScript does", async (move) => {
  const { input, commitment } = encodeRpsCommit({ context: 7, move, salt: r - 1n });
  expect(circuit.run(input)).toEqual({ commitment });
  expect((await circuit.forge(input)).satisfiesR1cs()).toBe(true);
});

it.each([0n, 4n, r - 1n])("has no witness for move %i", async (move) => {
  const input = { context: 7, move, salt: 9 };
  const forgery = await expectOnlyRuleStops(circuit, input, "the move is rock, paper or scissors");
  expect(forgery.outputs).toEqual({ commitment: commit(7, move, 9) });
});

it("has no witness for move 4 with a false product", async () => {
  const product = "signal zeroIfRockOrPaper <== (move - 1) * (move - 2)";
  await expectOnlyRuleStops(circuit, { context: 7, move: 4, salt: 9 }, product, { zeroIfRockOrPaper: 0 });
});

it("has no witness that checks one move and hashes another", async () => {
  const hashing = "commitment <== Commitment()(context, move, salt)";
  const forgery = await expectOnlyRuleStops(circuit, { context: 7, move: 1, salt: 9 }, hashing, {
    "Commitment.value": 4,
  });
  expect(forgery.outputs).toEqual({ commitment: commit(7, 4, 9) });
});

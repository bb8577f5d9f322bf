import { buildPoseidonReference } from "circomlibjs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { commit } from "../../games/common/commitment.js";
import { SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { loadTemplate } from "../../toolkit/testing/index.js";

const element = fc.oneof(fc.constantFrom(0n, 1n, r - 1n), fc.bigInt(0n, r - 1n));

it("commits as circomlibjs's Poseidon does, in Circom and in TypeScript", async () => {
  const [circuit, poseidon] = await Promise.all([
    loadTemplate("circuits/lib/commitment.circom", "Commitment"),
    buildPoseidonReference(),
  ]);
  circuit.expectConstraints(261);
  fc.assert(
    fc.property(element, element, element, (context, value, salt) => {
      const reference = poseidon.F.toObject(poseidon([context, value, salt]));
      expect(circuit.run({ context, value, salt })).toEqual({ out: reference });
      expect(commit(context, value, salt)).toBe(reference);
    }),
  );
});

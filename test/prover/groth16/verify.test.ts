import { bn254 } from "@noble/curves/bn254.js";
import { expect, it } from "vitest";
import { BASE_MODULUS as q, SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { g1Json, g2Json } from "../../../prover/groth16/proof.js";
import { loadProver } from "../../../prover/index.js";
import { loadVerifier } from "../../../prover/load-verifier.js";
import { verifiesWithSnarkjs } from "../../support/snarkjs.js";
import { keyFor, squaring } from "../small-circuit.js";

const { zkey, wasm } = await keyFor(squaring(2));
const prover = await loadProver({ zkey, wasm, threads: 1 });
const { proof, publicSignals } = await prover.prove({ tag: 0, x: 3, unused: 0 });
await prover.close();
const key = prover.verificationKey;
const { verify } = await loadVerifier(key);
const plus = (value: string | undefined, added: bigint) => String(BigInt(value!) + added);

/** On G2's curve, but outside the group: nearly every point of the curve is. */
function pointOfAnotherOrder() {
  const { Fp2 } = bn254.fields;
  const x = Fp2.create({ c0: 1n, c1: 0n });
  const y = Fp2.sqrt(Fp2.add(Fp2.pow(x, 3n), bn254.G2.Point.CURVE().b));
  return g2Json([x.c0, x.c1, y.c0, y.c1]);
}

it("accepts what snarkjs accepts, in any spelling of its numbers", async () => {
  expect(await verifiesWithSnarkjs(key, { proof, publicSignals })).toBe(true);
  const hex = (value: string) => `0X${BigInt(value).toString(16).toUpperCase()}`;
  expect(verify(proof, publicSignals)).toBe(true);
  expect(verify({ ...proof, pi_a: proof.pi_a.map(hex), curve: undefined! }, [BigInt(publicSignals[0]!), 0])).toBe(true);
});

it.each<[string, object, string[]?]>([
  ["another signal", {}, [plus(publicSignals[0], 1n), "0"]],
  ["a signal plus r", {}, [publicSignals[0]!, String(r)]],
  ["A and C swapped", { pi_a: proof.pi_c, pi_c: proof.pi_a }],
  ["a coordinate plus q", { pi_a: [plus(proof.pi_a[0], q), proof.pi_a[1], "1"] }],
  ["a point off the curve", { pi_c: [plus(proof.pi_c[0], 1n), proof.pi_c[1], "1"] }],
  ["B's coordinates swapped", { pi_b: [...proof.pi_b.slice(0, 2).map((pair) => pair.toReversed()), ["1", "0"]] }],
  ["B outside its group", { pi_b: pointOfAnotherOrder() }],
  ["every point at infinity", { pi_a: g1Json(undefined), pi_b: g2Json(undefined), pi_c: g1Json(undefined) }],
])("finds a proof invalid with %s", (_, changes, signals = publicSignals) => {
  expect(verify({ ...proof, ...changes }, signals)).toBe(false);
});

it.each<[any, any, string]>([
  [proof, [publicSignals[0]], "The key takes 2 public signals, but 1 were given"],
  [proof, [...publicSignals, "0"], "but 3 were given"],
  [proof, [publicSignals[0], ""], "publicSignals[1] is an empty string"],
  [proof, "5", "publicSignals must be an array"],
  [null, publicSignals, "proof must be an object"],
  [{ ...proof, pi_b: proof.pi_a }, publicSignals, "pi_b[0] must be an array of 2"],
  [{ ...proof, pi_a: ["1", "2", "3"] }, publicSignals, "pi_a must be an affine point"],
  [{ ...proof, protocol: "plonk" }, publicSignals, "only Groth16"],
  [{ ...proof, curve: "bls12381" }, publicSignals, "only BN254"],
])("refuses malformed input %#", (badProof, signals, message) => {
  expect(() => verify(badProof, signals)).toThrow(message);
});

it.each<[object, string]>([
  [{ vk_delta_2: key.vk_gamma_2 }, "gamma equals its delta"],
  [{ vk_beta_2: pointOfAnotherOrder() }, "not on the curve"],
  [{ nPublic: 1 }, "IC must be an array of 2"],
  [{ vk_alpha_1: undefined }, "vk_alpha_1 must be an array of 3"],
])("refuses unusable key %#", async (changes, message) => {
  await expect(loadVerifier({ ...key, ...changes })).rejects.toThrow(message);
});

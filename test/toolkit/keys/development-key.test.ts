import { expect, it } from "vitest";
import { writeWtns } from "../../../prover/groth16/wtns.js";
import { readVerificationKey, readZkey } from "../../../prover/groth16/zkey.js";
import { makeDevelopmentKey } from "../../../toolkit/keys/development-key.js";
import { keyFor, squaring } from "../../prover/small-circuit.js";
import { snarkjs, verifiesWithSnarkjs } from "../../support/snarkjs.js";

const { r1cs, zkey, witnessOf } = await keyFor(squaring(12));
const witness = witnessOf({ tag: 1, x: 3, unused: 0 });
const prove = (wires: Uint8Array) => snarkjs.groth16.prove(zkey, writeWtns(wires), undefined, { singleThread: true });

it("makes a key that snarkjs reads and proves with", async () => {
  const exported = await snarkjs.zKey.exportVerificationKey(zkey);
  expect(exported).toMatchObject(readVerificationKey(zkey));
  expect(await verifiesWithSnarkjs(exported, await prove(witness))).toBe(true);
});

it("makes a key that rejects a false witness", async () => {
  const forged = witness.slice();
  forged[32]! ^= 1;
  expect(await verifiesWithSnarkjs(readVerificationKey(zkey), await prove(forged))).toBe(false);
});

it("counts the public signals when sizing the domain", () => {
  // 13 constraints, two public signals and the constant.
  expect(readZkey(zkey).domainSize).toBe(16);
});

it("draws new secrets each time", async () => {
  const [first, second] = [zkey, await makeDevelopmentKey(r1cs)].map(readZkey);
  for (const part of ["alpha1", "beta2", "gamma2", "delta2", "a"] as const)
    expect(first![part]).not.toEqual(second![part]);
});

import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { readWtns } from "../../../prover/groth16/wtns.js";
import { readZkey } from "../../../prover/groth16/zkey.js";
import { ArtifactError, createPool, SheepskinError } from "../../../prover/index.js";
import { verifiesWithSnarkjs } from "../../support/snarkjs.js";
import { keyFor, squaring } from "../small-circuit.js";

const { zkey, wtnsOf } = await keyFor(squaring(4));
const wtns = wtnsOf({ tag: 1, x: 5, unused: 0 });
const pool = createPool({ threads: 1 });
afterAll(() => pool.close());

/** One word overwritten, most often in the headers, with the values that a lying length or index would have. */
function damaged(file: Uint8Array) {
  const last = file.length / 4 - 1;
  const word = fc.oneof(fc.nat(Math.min(32, last)), fc.nat(last));
  const value = fc.oneof(fc.constantFrom(0, 1, 2 ** 27, 2 ** 31, 2 ** 32 - 1), fc.nat(64), fc.nat());
  return fc.tuple(word, value).map(([index, lie]) => {
    const copy = Buffer.from(file);
    copy.writeUInt32LE(lie, 4 * index);
    return copy;
  });
}

/** The only outcomes allowed are a clear error and a proof that really verifies. */
async function expectErrorOrProof(zkeyFile: Uint8Array, wtnsFile: Uint8Array) {
  let prover;
  let result;
  try {
    prover = await pool.load({ zkey: zkeyFile });
    result = await prover.proveWitness(wtnsFile);
  } catch (error: any) {
    expect(error).toBeInstanceOf(SheepskinError);
    expect(["bad_artifact", "invalid_input"]).toContain(error.code);
    return;
  } finally {
    await prover?.close();
  }
  expect(await verifiesWithSnarkjs(prover.verificationKey, result)).toBe(true);
}

describe.each([
  ["zkey", zkey, readZkey, (file: Uint8Array) => expectErrorOrProof(file, wtns)],
  ["wtns", wtns, readWtns, (file: Uint8Array) => expectErrorOrProof(zkey, file)],
])("a %s file", (kind, file, read, prove) => {
  it("is refused when cut short anywhere", () => {
    for (let length = 0; length < file.length; length++) {
      expect(() => read(file.subarray(0, length))).toThrow(ArtifactError);
    }
  });

  it("is refused for another curve", () => {
    const copy = Buffer.from(file);
    copy[copy.indexOf(Buffer.from("29a031e1724e6430", "hex"))]! ^= 1;
    expect(() => read(copy)).toThrow(`The ${kind} file is for another curve`);
  });

  it("gives a clear error or a valid proof, whatever word is overwritten", async () => {
    await fc.assert(fc.asyncProperty(damaged(file), prove), { numRuns: 150 });
  });
});

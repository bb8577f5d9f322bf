import { ELEMENT_BYTES, elementBytes, Fq } from "../groth16/bn254.js";
import { affineBytes, compileKernel, createMemory, type Group, Kernel, SCALAR_BYTES } from "./kernel.js";
import { ZKEY_RADIX } from "./limbs.js";

/** The generators that the EVM's pairing precompile names (EIP-197). */
const GENERATORS: Record<Group, bigint[]> = {
  1: [1n, 2n],
  2: [
    10857046999023057135944570762232829481370756359578518086990519993285655852781n,
    11559732032986387107991004021392285783925812861821192530917403151452391805634n,
    8495653923123431417604973247489272438418190587263600148770280649306958101930n,
    4082367875863433681332203403145435568316851327593401208105741076214120093531n,
  ],
};

const CHUNK = 2048;
const SCRATCH_BYTES = 2 ** 22;

/** Returns a function from scalars to those multiples of the group's generator, as a zkey stores them. */
export async function fixedBaseMultiplier(group: Group): Promise<(scalars: bigint[]) => Uint8Array> {
  const kernel = new Kernel(await compileKernel(), createMemory(), SCRATCH_BYTES);
  const { exports } = kernel;
  const pointBytes = 2 * group * ELEMENT_BYTES;
  exports.selectGroup(group);
  const generator = kernel.reserve(affineBytes(group));
  exports.importPoints(
    generator,
    kernel.stage(...GENERATORS[group].map((x) => elementBytes(Fq.mul(x, ZKEY_RADIX)))),
    1,
  );
  const multiples = exports.reserveMultiples(generator);

  return (scalars) => {
    const points = new Uint8Array(scalars.length * pointBytes);
    for (let start = 0; start < scalars.length; start += CHUNK) {
      const chunk = scalars.slice(start, start + CHUNK);
      const prepared = kernel.reserve(chunk.length * SCALAR_BYTES);
      const packed = kernel.reserve(chunk.length * pointBytes);
      exports.prepareScalars(prepared, kernel.stage(...chunk.map(elementBytes)), chunk.length);
      exports.multiplyFixedBase(packed, multiples, prepared, chunk.length);
      points.set(kernel.bytes(packed, chunk.length * pointBytes), start * pointBytes);
      exports.releaseFrom(prepared);
    }
    return points;
  };
}

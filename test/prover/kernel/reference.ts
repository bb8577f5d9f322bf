// Plain bigint arithmetic to hold the kernel to. Curve points are noble's.
import { bn254 } from "@noble/curves/bn254.js";
import fc from "fast-check";
import { elementBytes, Fq, Fr, SCALAR_MODULUS as r, rootOfUnity } from "../../../prover/groth16/bn254.js";

/** The affine coordinates of k times the group's generator, or undefined for infinity. */
export function multipleOfGenerator(group: 1 | 2, k: bigint) {
  if (Fr.create(k) === 0n) return undefined;
  if (group === 1) return Object.values(bn254.G1.Point.BASE.multiplyUnsafe(Fr.create(k)).toAffine());
  const { x, y } = bn254.G2.Point.BASE.multiplyUnsafe(Fr.create(k)).toAffine();
  return [x.c0, x.c1, y.c0, y.c1];
}

export function zkeyPoint(group: 1 | 2, k: bigint) {
  const coordinates = multipleOfGenerator(group, k) ?? Array(2 * group).fill(0n);
  return Buffer.concat(coordinates.map((value) => elementBytes(Fq.create(value << 256n))));
}

function fft(values: bigint[], root: bigint): bigint[] {
  if (values.length === 1) return values;
  const half = values.length / 2;
  const [even, odd] = [0, 1].map((parity) =>
    fft(
      values.filter((_, index) => index % 2 === parity),
      (root * root) % r,
    ),
  );
  const result = new Array(values.length);
  for (let i = 0, power = 1n; i < half; i++, power = (power * root) % r) {
    const product = (power * odd![i]!) % r;
    result[i] = even![i]! + product;
    result[i + half] = even![i]! - product + r;
  }
  return result;
}

/** a·b - c at the odd powers of a root of order 2n, given a and b at its even powers, where c = a·b. */
export function quotient(a: bigint[], b: bigint[]) {
  const shift = rootOfUnity(2 * a.length);
  const root = Fr.sqr(shift);
  const atOddPowers = (values: bigint[]) => {
    let factor = Fr.div(Fr.inv(BigInt(a.length)), shift);
    const shifted = fft(values, Fr.inv(root)).map((coefficient) => {
      factor = Fr.mul(factor, shift);
      return Fr.mul(coefficient, factor);
    });
    return fft(shifted, root);
  };
  const [oddA, oddB, oddC] = [a, b, a.map((value, row) => Fr.mul(value, b[row]!))].map(atOddPowers);
  return oddA!.map((value, row) => Fr.create(value * oddB![row]! - oddC![row]!));
}

const EDGES = [0n, 1n, 2n, r - 1n, r - 2n, (r - 1n) / 2n, (r + 1n) / 2n, 2n ** 253n, 2n ** 252n - 1n, 2n ** 128n];
/** fast-check leans towards small numbers, so a product spreads them over the field. */
export const denseScalar = fc.bigInt(1n, r - 1n).map((value) => Fr.mul(value, rootOfUnity(2 ** 20)));
export const scalar = fc.oneof(fc.constantFrom(...EDGES), fc.bigInt(0n, r - 1n), denseScalar);

/** A long, repeatable run of full-size scalars, which fast-check would be slow to draw. */
export function scalarRun(length: number, seed: bigint) {
  let value = seed;
  return Array.from({ length }, () => {
    value = (value * value + 0x9e3779b97f4a7c15f39cc0605cedc834n) % r;
    return value;
  });
}

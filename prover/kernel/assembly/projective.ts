// Points (X : Y : Z) in both lanes, for the few steps that cannot be batched. The formulas of Renes, Costello and
// Batina (2016) are complete: infinity, P + P and P - P need no branch, so the lanes never part ways.
// Coordinates stay under 2q in size, and no factor of a product passes 8q.
import {
  FQ_MODULUS,
  G1_3B,
  G1_CUBE_ROOT,
  G2_3B,
  G2_CUBE_ROOT,
  ONE,
  TO_PLAIN,
} from "../../../generated/assembly/fields";
import { gatherPoints } from "./batch";
import {
  add,
  gatherCoordinate,
  invertAll,
  isG2,
  isZero,
  mul,
  mulSub,
  scale,
  scatterCoordinate,
  square,
  sub,
  width,
} from "./coordinate";
import { copyLane, laneSigns, PACKED, PAIR, packLane, swapLanes } from "./lanes";
import { digitAt } from "./scalars";
import { releaseFrom, reserve } from "./scratch";

export function reservePoint(): usize {
  return reserve(3 * width);
}

export function setInfinity(point: usize): void {
  memory.fill(point, 0, 3 * width);
  memory.copy(point + width, ONE, width);
}

export function fromAffine(point: usize, reference: usize): void {
  gatherPoints(point, point + width, reference, reference);
  memory.copy(point + 2 * width, ONE, width);
}

/** a1·b2 + a2·b1, for the coordinates a and b at these offsets, given a1·a2 and b1·b2. */
function crossTerm(out: usize, p: usize, q: usize, a: usize, b: usize, aa: usize, bb: usize): void {
  const sum = reserve(width);
  const known = reserve(width);
  add(out, p + a, p + b);
  add(sum, q + a, q + b);
  add(known, aa, bb);
  mulSub(out, out, sum, known);
  releaseFrom(sum);
}

export function addPoints(out: usize, p: usize, q: usize): void {
  const xx = reserve(8 * width);
  const yy = xx + width;
  const zz = yy + width;
  const xy = zz + width;
  const yz = xy + width;
  const xz = yz + width;
  const minus = xz + width;
  const term = minus + width;
  mul(xx, p, q);
  mul(yy, p + width, q + width);
  mul(zz, p + 2 * width, q + 2 * width);
  crossTerm(xy, p, q, 0, width, xx, yy);
  crossTerm(yz, p, q, width, 2 * width, yy, zz);
  crossTerm(xz, p, q, 0, 2 * width, xx, zz);
  mul(zz, zz, isG2 ? G2_3B : G1_3B);
  mul(xz, xz, isG2 ? G2_3B : G1_3B);
  sub(minus, yy, zz);
  const plus = yy;
  add(plus, yy, zz);
  add(term, xx, xx);
  add(xx, xx, term);

  mul(term, yz, xz);
  mulSub(out, xy, minus, term);
  mul(term, xx, xz);
  mul(out + width, plus, minus);
  add(out + width, out + width, term);
  mul(term, xx, xy);
  mul(out + 2 * width, plus, yz);
  add(out + 2 * width, out + 2 * width, term);
  releaseFrom(xx);
}

export function doublePoint(point: usize): void {
  const y = point + width;
  const z = y + width;
  const yy = reserve(4 * width);
  const zz = yy + width;
  const minus = zz + width;
  const plus = minus + width;
  square(yy, y);
  square(zz, z);
  mul(zz, zz, isG2 ? G2_3B : G1_3B);
  add(plus, yy, zz);
  sub(minus, yy, zz);
  sub(minus, minus, zz);
  sub(minus, minus, zz);
  for (let times = 1; times < 8; times *= 2) add(yy, yy, yy);

  mul(point, point, y);
  add(point, point, point);
  mul(point, point, minus);
  mul(z, z, y);
  mul(z, z, yy);
  mul(y, minus, plus);
  mul(zz, zz, yy);
  add(y, y, zz);
  releaseFrom(yy);
}

const HALF_BITS: usize = 128;
const WINDOW_BITS: usize = 4;
const LARGEST_DIGIT: usize = 1 << (WINDOW_BITS - 1);

/**
 * k1·P + k2·λP, with one half in each lane. `halves` holds 2·k1 and 2·k2 in two's complement, 32 bytes each
 * (see endomorphism.ts).
 */
export function multiplyPoint(out: usize, point: usize, halves: usize): void {
  const base = reservePoint();
  const multiple = reservePoint();
  memory.copy(base, point, 3 * width);
  scale(multiple, point, isG2 ? G2_CUBE_ROOT : G1_CUBE_ROOT);
  copyLane(base + 4, multiple + 4, width);

  // Entry d holds, for each coordinate of d·base, lane 0 and then lane 1 as singles.
  const entry: usize = 3 * width;
  const table = reserve((LARGEST_DIGIT + 1) * entry);
  setInfinity(multiple);
  for (let digit: usize = 0; digit <= LARGEST_DIGIT; digit++) {
    if (digit) addPoints(multiple, multiple, base);
    for (let at: usize = 0; at < entry; at += width) {
      scatterCoordinate(table + digit * entry + at, table + digit * entry + at + width / 2, multiple + at);
    }
  }

  setInfinity(out);
  for (let end = HALF_BITS; end > 0; end -= WINDOW_BITS) {
    const digit0 = digitAt(halves, end - WINDOW_BITS, WINDOW_BITS);
    const digit1 = digitAt(halves + PACKED, end - WINDOW_BITS, WINDOW_BITS);
    for (let at: usize = 0; at < entry; at += width) {
      const signs = laneSigns(at === width && digit0 < 0, at === width && digit1 < 0);
      const from = table + at;
      gatherCoordinate(multiple + at, from + abs(digit0) * entry, from + abs(digit1) * entry + width / 2, signs);
    }
    for (let bit: usize = 0; bit < WINDOW_BITS && end < HALF_BITS; bit++) doublePoint(out);
    addPoints(out, out, multiple);
  }
  swapLanes(multiple, out, entry);
  addPoints(out, out, multiple);
  releaseFrom(base);
}

/** Writes x and y as plain numbers, or returns false for infinity. */
export function exportPoint(packed: usize, point: usize): bool {
  if (isZero(point + 2 * width, 0)) return false;
  const affine = reservePoint();
  const inverse = affine + 2 * width;
  scale(inverse, point + 2 * width, ONE);
  invertAll(inverse, 1);
  scale(inverse, inverse, TO_PLAIN);
  mul(affine, point, inverse);
  mul(affine + width, point + width, inverse);
  for (let i: usize = 0; i < (2 * width) / PAIR; i++) packLane(packed + i * PACKED, affine + i * PAIR, FQ_MODULUS);
  releaseFrom(affine);
  return true;
}

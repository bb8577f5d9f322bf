// The field of the selected group's coordinates: Fq for G1, Fq2 for G2. Curve code is written once, on top of this.
// An element of Fq2 is its real pair, then its imaginary pair. A result may overwrite any argument but one
// that is being squared.
import { fqMul, fqMulSub, fqNorm, fqSquare, fqSquareSubSub, ONE, ZERO } from "../../../generated/assembly/fields";
import { fq2MulSub, fq2SquareSubSub } from "./fq2";
import { fqInvert, hasZeroLimbs } from "./inverse";
import { gather, PAIR, pairAdd, pairSub, SINGLE, scatter } from "./lanes";
import { releaseFrom, reserve } from "./scratch";

export let isG2: bool = false;
/** The bytes of one coordinate in both lanes. An affine point stored as singles is just as long. */
export let width: usize = PAIR;

export function selectGroup(group: i32): void {
  isG2 = group === 2;
  width = PAIR * group;
}

export function add(out: usize, a: usize, b: usize): void {
  pairAdd(out, a, b);
  if (isG2) pairAdd(out + PAIR, a + PAIR, b + PAIR);
}

export function sub(out: usize, a: usize, b: usize): void {
  pairSub(out, a, b);
  if (isG2) pairSub(out + PAIR, a + PAIR, b + PAIR);
}

export function mul(out: usize, a: usize, b: usize): void {
  if (isG2) fq2MulSub(out, a, b, ZERO);
  else fqMul(out, a, b);
}

/** a·b - c */
export function mulSub(out: usize, a: usize, b: usize, c: usize): void {
  if (isG2) fq2MulSub(out, a, b, c);
  else fqMulSub(out, a, b, c);
}

export function square(out: usize, a: usize): void {
  if (isG2) fq2SquareSubSub(out, a, ZERO, ZERO);
  else fqSquare(out, a);
}

/** a² - b - c */
export function squareSubSub(out: usize, a: usize, b: usize, c: usize): void {
  if (isG2) fq2SquareSubSub(out, a, b, c);
  else fqSquareSubSub(out, a, b, c);
}

/** Multiplies by an element of Fq. */
export function scale(out: usize, a: usize, factor: usize): void {
  fqMul(out, a, factor);
  if (isG2) fqMul(out + PAIR, a + PAIR, factor);
}

/** Accepts any multiple of q as zero. */
export function isZero(a: usize, lane: usize): bool {
  const reduced = reserve(width);
  scale(reduced, a, ONE);
  releaseFrom(reduced);
  return hasZeroLimbs(reduced + 4 * lane) && (!isG2 || hasZeroLimbs(reduced + PAIR + 4 * lane));
}

export function gatherCoordinate(out: usize, single0: usize, single1: usize, signs: v128): void {
  gather(out, single0, single1, signs);
  if (isG2) gather(out + PAIR, single0 + SINGLE, single1 + SINGLE, signs);
}

export function scatterCoordinate(single0: usize, single1: usize, a: usize): void {
  scatter(single0, single1, a);
  if (isG2) scatter(single0 + SINGLE, single1 + SINGLE, a + PAIR);
}

/** Montgomery's trick: three products for each pair, and one inversion in all. */
function invertAllInFq(values: usize, count: usize): void {
  const prefixes = reserve((count + 1) * PAIR);
  const end = count * PAIR;
  memory.copy(prefixes + PAIR, values, PAIR);
  for (let at = PAIR; at < end; at += PAIR) fqMul(prefixes + at + PAIR, prefixes + at, values + at);
  let inverse = prefixes + end;
  let spare = prefixes;
  fqInvert(inverse, inverse);
  for (let at = end - PAIR; at > 0; at -= PAIR) {
    fqMul(spare, inverse, values + at);
    fqMul(values + at, inverse, prefixes + at);
    const used = inverse;
    inverse = spare;
    spare = used;
  }
  memory.copy(values, inverse, PAIR);
  releaseFrom(prefixes);
}

/** Inverts `count` consecutive coordinates in place; none may be zero. In Fq2, 1/a is its conjugate over its norm. */
export function invertAll(values: usize, count: usize): void {
  if (!isG2) {
    invertAllInFq(values, count);
    return;
  }
  const norms = reserve(count * PAIR);
  for (let i: usize = 0; i < count; i++) fqNorm(norms + i * PAIR, values + i * width);
  invertAllInFq(norms, count);
  for (let i: usize = 0; i < count; i++) {
    const value = values + i * width;
    pairSub(value + PAIR, ZERO, value + PAIR);
    scale(value, value, norms + i * PAIR);
  }
  releaseFrom(norms);
}

// The scalars of a key's H points: a·b - c at the odd powers of ψ, a root of unity of order 2n, where a, b and c are
// the polynomials that take the constraints' values at its even powers.
//
// Rows go in in bit-reversed order and results come out so, which saves both permutations. Every butterfly is
// u ± ψ^k·v with a reduced product, so a value gains under 1.3r a layer: 72r at the largest domain, whose top limb
// is still within bounds.
import { FR_MODULUS, frMul, frMulAdd } from "../../../generated/assembly/fields";
import {
  gather,
  laneSigns,
  PACKED,
  PAIR,
  packLane,
  pairAdd,
  pairSub,
  SINGLE,
  scatter,
  swapLanes,
  unpack,
} from "./lanes";
import { prepareScalar, SCALAR } from "./scalars";
import { releaseFrom, reserve, reserveZeroed } from "./scratch";

/** A term of matrix A in lane 0 and a term of B in lane 1: their two wires as u32, then their coefficients. */
const TERM: usize = 8 + PAIR;

/** Multiplies the coefficients of A and of B by the two numbers at `factors`, each over R. */
export function scaleTerms(terms: usize, count: usize, factors: usize): void {
  const factor = reserve(PAIR);
  unpack(factor, factors, factors + PACKED);
  for (let term = terms; term < terms + count * TERM; term += TERM) frMul(term + 8, term + 8, factor);
  releaseFrom(factor);
}

/** Writes ψ^0 to ψ^n, then n. `seeds` holds 1, ψ and n, each times R. */
export function fillRoots(roots: usize, size: usize, seeds: usize): void {
  for (let i: usize = 0; i < 2; i++) unpack(roots + i * PAIR, seeds + i * PACKED, seeds + i * PACKED);
  for (let i: usize = 2; i <= size; i++) frMul(roots + i * PAIR, roots + (i - 1) * PAIR, roots + PAIR);
  unpack(roots + (size + 1) * PAIR, seeds + 2 * PACKED, seeds + 2 * PACKED);
}

/** From values at the even powers of ψ, in bit-reversed order, to n times the coefficients. */
function interpolate(values: usize, size: usize, roots: usize, product: usize): void {
  if (size === 1) return;
  const half = (size / 2) * PAIR;
  interpolate(values, size / 2, roots, product);
  interpolate(values + half, size / 2, roots, product);
  // The twiddle ψ^-k is -ψ^(n-k), so the roots are read backwards and the butterfly's signs are swapped.
  const step = ((2 * domainSize) / size) * PAIR;
  let root = roots + domainSize * PAIR;
  for (let low = values; low < values + half; low += PAIR) {
    frMul(product, low + half, root);
    pairAdd(low + half, low, product);
    pairSub(low, low, product);
    root -= step;
  }
}

/** Reduces a polynomial mod x^size - ψ^exponent to its values at the roots of that, in bit-reversed order. */
function evaluate(values: usize, size: usize, exponent: usize, roots: usize, product: usize): void {
  if (size === 1) return;
  const half = (size / 2) * PAIR;
  for (let low = values; low < values + half; low += PAIR) {
    frMul(product, low + half, roots + (exponent / 2) * PAIR);
    pairSub(low + half, low, product);
    pairAdd(low, low, product);
  }
  evaluate(values, size / 2, exponent / 2, roots, product);
  evaluate(values + half, size / 2, exponent / 2 + domainSize, roots, product);
}

let domainSize: usize = 0;

function toOddPowers(values: usize, roots: usize, product: usize): void {
  interpolate(values, domainSize, roots, product);
  evaluate(values, domainSize, domainSize, roots, product);
}

function multiplyLanes(out: usize, pair: usize): void {
  swapLanes(out, pair, PAIR);
  frMul(out, out, pair);
}

/**
 * Row i has the terms from rowStarts[i] to rowStarts[i + 1]. A's coefficients carry a factor R²/n and B's R/n: then
 * a·b comes out as a plain number, and c as a plain number over n.
 */
export function quotient(
  scalars: usize,
  witness: usize,
  wires: usize,
  terms: usize,
  rowStarts: usize,
  roots: usize,
  size: usize,
): void {
  domainSize = size;
  const values = reserve(wires * SINGLE);
  const ab = reserveZeroed(size * PAIR);
  const c = reserve(size * PAIR);
  const pair = reserve(PAIR);
  const packed = reserve(PACKED);
  for (let wire: usize = 0; wire < wires; wire += 2) {
    const next = min(wire + 1, wires - 1);
    unpack(pair, witness + wire * PACKED, witness + next * PACKED);
    scatter(values + wire * SINGLE, values + next * SINGLE, pair);
  }

  for (let row: usize = 0; row < size; row++) {
    const sum = ab + row * PAIR;
    const end = terms + load<u32>(rowStarts + 4 * row, 4) * TERM;
    for (let term = terms + load<u32>(rowStarts + 4 * row) * TERM; term < end; term += TERM) {
      gather(pair, values + load<u32>(term) * SINGLE, values + load<u32>(term, 4) * SINGLE, laneSigns(false, false));
      frMulAdd(sum, term + 8, pair, sum);
    }
    multiplyLanes(c + row * PAIR, sum);
  }
  toOddPowers(ab, roots, pair);
  toOddPowers(c, roots, pair);

  for (let row: usize = 0; row < size; row++) {
    const cValue = c + row * PAIR;
    multiplyLanes(pair, ab + row * PAIR);
    frMul(cValue, cValue, roots + (size + 1) * PAIR);
    pairSub(pair, pair, cValue);
    packLane(packed, pair, FR_MODULUS);
    prepareScalar(scalars + row * SCALAR, packed);
  }
  releaseFrom(values);
}

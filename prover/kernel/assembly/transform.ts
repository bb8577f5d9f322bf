// Takes a polynomial of degree under n from its values at the even powers of ψ, a root of unity of order 2n, to its
// values at the odd ones.
//
// Values go in in bit-reversed order and come out so, which saves both permutations. Lane 0 holds the first half of
// that list and lane 1 the second, so only the two layers in the middle mix the lanes. Every other butterfly is
// u ± ψ^k·v with a reduced product, so a value gains under 1.3r a layer: 36r at the largest domain.
import { frMul, frMulAdd } from "../../../generated/assembly/fields";
import { gather, laneSigns, PACKED, PAIR, pairAdd, pairSub, SINGLE, scatter, swapLanes, unpack } from "./lanes";
import { releaseFrom, reserve } from "./scratch";

/** Writes ψ^0 to ψ^n as singles, then n. `seeds` holds 1, ψ, ψ² and n, each times R. */
export function fillRoots(table: usize, size: usize, seeds: usize): void {
  const powers = reserve(2 * PAIR);
  const step = powers + PAIR;
  unpack(powers, seeds, seeds + PACKED);
  unpack(step, seeds + 2 * PACKED, seeds + 2 * PACKED);
  for (let exponent: usize = 0; exponent <= size; exponent += 2) {
    scatter(table + exponent * SINGLE, table + (exponent + 1) * SINGLE, powers);
    frMul(powers, powers, step);
  }
  unpack(powers, seeds + 3 * PACKED, seeds + 3 * PACKED);
  scatter(table + (size + 1) * SINGLE, table + (size + 1) * SINGLE, powers);
  releaseFrom(powers);
}

let roots: usize = 0;
let domainSize: usize = 0;
let twiddle: usize = 0;
let product: usize = 0;

function open(table: usize, size: usize): void {
  roots = table;
  domainSize = size;
  twiddle = reserve(2 * PAIR);
  product = twiddle + PAIR;
}

function setTwiddle(exponent0: usize, exponent1: usize): void {
  gather(twiddle, roots + exponent0 * SINGLE, roots + exponent1 * SINGLE, laneSigns(false, false));
}

function interpolate(values: usize, size: usize): void {
  if (size === 1) return;
  const half = (size / 2) * PAIR;
  if (size === 2) {
    memory.copy(product, values + half, PAIR);
    pairSub(values + half, values, product);
    pairAdd(values, values, product);
    return;
  }
  interpolate(values, size / 2);
  interpolate(values + half, size / 2);
  // The twiddle ψ^-k is -ψ^(n-k), so the roots are read backwards and the butterfly's signs are swapped.
  const step = (2 * domainSize) / size;
  let exponent = domainSize;
  for (let low = values; low < values + half; low += PAIR) {
    setTwiddle(exponent, exponent);
    frMul(product, low + half, twiddle);
    pairAdd(low + half, low, product);
    pairSub(low, low, product);
    exponent -= step;
  }
}

/**
 * Lane 0 holds a polynomial mod x^size - ψ^exponent, and lane 1 one whose exponent is 2·size more. Each is reduced to
 * its values at the roots of its modulus.
 */
function evaluate(values: usize, size: usize, exponent: usize): void {
  if (size === 1) return;
  const half = (size / 2) * PAIR;
  setTwiddle(exponent / 2, exponent / 2 + size);
  for (let low = values; low < values + half; low += PAIR) {
    frMul(product, low + half, twiddle);
    pairSub(low + half, low, product);
    pairAdd(low, low, product);
  }
  evaluate(values, size / 2, exponent / 2);
  evaluate(values + half, size / 2, exponent / 2 + domainSize);
}

/** The first half: from the values to n times the polynomial mod x^(n/2) - i in lane 0, and mod x^(n/2) + i in lane 1. */
export function fromEvenPowers(values: usize, table: usize, size: usize): void {
  open(table, size);
  interpolate(values, size / 2);
  const swapped = reserve(PAIR);
  for (let k: usize = 0; k < size / 2; k++) {
    // With the lanes at (e, o) after this product, coefficient k is e + o, and coefficient k + n/2 is e - o.
    const value = values + k * PAIR;
    gather(twiddle, roots, roots + (size - 2 * k) * SINGLE, laneSigns(false, true));
    frMul(product, value, twiddle);
    swapLanes(swapped, product, PAIR);
    pairAdd(value, product, swapped);
    pairSub(product, product, swapped);
    setTwiddle(size / 2, size / 2);
    frMulAdd(value, product, twiddle, value);
  }
  releaseFrom(twiddle);
}

/** The second half. */
export function toOddPowers(values: usize, table: usize, size: usize): void {
  open(table, size);
  evaluate(values, size / 2, size / 2);
  releaseFrom(twiddle);
}

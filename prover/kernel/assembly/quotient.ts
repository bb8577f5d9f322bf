// The scalars of a key's H points: a·b - c at the odd powers of ψ, where a, b and c are the polynomials that take the
// constraints' values at its even powers. This is what comes before and after their transforms.
//
// `values` holds a, b and c in turn, each as n/2 pairs in the order that transform.ts describes. A's coefficients carry
// a factor R²/n and B's R/n: then a·b comes out as a plain number, and c as a plain number over n.
import { FR_MODULUS, frMul, frMulAdd } from "../../../generated/assembly/fields";
import { gather, laneSigns, PACKED, PAIR, packLane, SINGLE, scatter, unpack } from "./lanes";
import { prepareScalar, SCALAR } from "./scalars";
import { releaseFrom, reserve } from "./scratch";

/** A term of one row in each lane: their two wires as u32, then their coefficients. */
const TERM: usize = 8 + PAIR;

/** Multiplies the coefficients by a number, over R. */
export function scaleTerms(terms: usize, count: usize, packed: usize): void {
  const factor = reserve(PAIR);
  unpack(factor, packed, packed);
  for (let term = terms; term < terms + count * TERM; term += TERM) frMul(term + 8, term + 8, factor);
  releaseFrom(factor);
}

/** Copies a witness into scratch as singles. */
export function reserveWires(witness: usize, count: usize): usize {
  const wires = reserve(count * SINGLE);
  const pair = reserve(PAIR);
  for (let wire: usize = 0; wire < count; wire += 2) {
    const next = min(wire + 1, count - 1);
    unpack(pair, witness + wire * PACKED, witness + next * PACKED);
    scatter(wires + wire * SINGLE, wires + next * SINGLE, pair);
  }
  releaseFrom(pair);
  return wires;
}

/** Fills pairs `start` to `end` of a, b and c, which must be zero. Pair i has the terms from starts[i] to starts[i + 1]. */
export function sumRows(
  values: usize,
  size: usize,
  start: usize,
  end: usize,
  wires: usize,
  terms: usize,
  starts: usize,
): void {
  const pairs = size / 2;
  const pair = reserve(PAIR);
  for (let index = start; index < end; index++) {
    for (let list = index; list < size; list += pairs) {
      const sum = values + list * PAIR;
      const last = terms + load<u32>(starts + 4 * list, 4) * TERM;
      for (let term = terms + load<u32>(starts + 4 * list) * TERM; term < last; term += TERM) {
        gather(pair, wires + load<u32>(term) * SINGLE, wires + load<u32>(term, 4) * SINGLE, laneSigns(false, false));
        frMulAdd(sum, term + 8, pair, sum);
      }
    }
    const a = values + index * PAIR;
    frMul(a + size * PAIR, a, a + pairs * PAIR);
  }
  releaseFrom(pair);
}

/** Writes the scalars of pairs `start` to `end`, at their places in bit-reversed order. */
export function finishRows(values: usize, size: usize, start: usize, end: usize, roots: usize, scalars: usize): void {
  const pairs = size / 2;
  const minusSize = reserve(2 * PAIR + PACKED);
  const pair = minusSize + PAIR;
  const packed = pair + PAIR;
  gather(minusSize, roots + (size + 1) * SINGLE, roots + (size + 1) * SINGLE, laneSigns(true, true));
  for (let index = start; index < end; index++) {
    const a = values + index * PAIR;
    frMul(pair, a + size * PAIR, minusSize);
    frMulAdd(pair, a, a + pairs * PAIR, pair);
    for (let lane: usize = 0; lane < 2; lane++) {
      packLane(packed, pair + 4 * lane, FR_MODULUS);
      prepareScalar(scalars + (lane * pairs + index) * SCALAR, packed);
    }
  }
  releaseFrom(minusSize);
}

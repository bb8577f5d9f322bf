// Multi-scalar multiplication: Σ s·P over the bases of a table.
//
// Each scalar is cut into signed digits of `bits` bits, and the digit d of window w sends 2^(bits·w)·P to bucket |d|.
// A table that stores that multiple for every window needs one pass over the scalars and no doubling. One that stores
// every k-th needs k passes, joined by doublings; with a single row this is Pippenger's method.
import { NEGATED } from "./batch";
import { addToBucket, bucketSum, CELL, openBuckets, settleBuckets } from "./buckets";
import { width } from "./coordinate";
import { addPoints, doublePoint, fromAffine, reservePoint, setInfinity } from "./projective";
import { bitLength, digitAt, isNegative, SCALAR } from "./scalars";
import { releaseFrom } from "./scratch";

/** Adds each of `count` buckets to the planes of the bits that are set in its index. */
function spreadOverPlanes(planes: usize, buckets: usize, count: usize): void {
  for (let index: usize = 1; index < count; index++) {
    const sum = bucketSum(buckets + index * CELL);
    for (let rest = index; sum && rest; rest &= rest - 1) addToBucket(planes + ctz(rest) * CELL, sum);
  }
}

/**
 * total becomes 2^bits·total + Σ d·bucket[d]. Laid out as a square, each bucket joins the sum of its row and of its
 * column, at two batched additions a bucket. Those few sums are gathered by bit, and Horner's rule does the rest.
 */
function foldBuckets(total: usize, buckets: usize, bits: usize): void {
  const largest: usize = 1 << (bits - 1);
  const columnBits = bits / 2;
  const columnCount: usize = 1 << columnBits;
  const rowCount = (largest >> columnBits) + 1;
  const columns = buckets + (largest + 1) * CELL;
  const rows = columns + columnCount * CELL;
  const planes = rows + rowCount * CELL;

  for (let digit: usize = 1; digit <= largest; digit++) {
    const sum = bucketSum(buckets + digit * CELL);
    if (!sum) continue;
    if (digit & (columnCount - 1)) addToBucket(columns + (digit & (columnCount - 1)) * CELL, sum);
    if (digit >= columnCount) addToBucket(rows + (digit >> columnBits) * CELL, sum);
  }
  settleBuckets();
  spreadOverPlanes(planes, columns, columnCount);
  spreadOverPlanes(planes + columnBits * CELL, rows, rowCount);
  settleBuckets();

  const point = reservePoint();
  for (let plane = planes + (bits - 1) * CELL; plane >= planes; plane -= CELL) {
    doublePoint(total);
    if (!bucketSum(plane)) continue;
    fromAffine(point, bucketSum(plane));
    addPoints(total, total, point);
  }
}

/** Bits and short scalars crowd the buckets below this. */
const CROWDED: usize = 32;
const PLACES: f64 = 65536;

/**
 * Threads divide a sum by bucket, so that none repeats another's fold, and divide the crowded buckets by base.
 * Multiples of the golden ratio spread either evenly over the places.
 */
function placeOf(bucket: usize, base: usize): u32 {
  return (u32(select(base, bucket, bucket < CROWDED)) * 0x9e3779b1) >> 16;
}

/**
 * Base i has `rows` multiples, 2^(bits·passes) apart, and takes the scalar whose index is indices[i]. The results for
 * ranges `from` to `to` that cover 0 to 1 add up to the whole sum.
 */
export function msm(
  out: usize,
  table: usize,
  indices: usize,
  count: usize,
  scalars: usize,
  bits: usize,
  rows: usize,
  passes: usize,
  from: f64,
  to: f64,
): void {
  const firstPlace = u32(from * PLACES);
  const places = u32(to * PLACES) - firstPlace;
  setInfinity(out);
  for (let passesLeft = passes; passesLeft > 0; passesLeft--) {
    const buckets = openBuckets((1 << (bits - 1)) + (2 << (bits / 2)) + bits + 2);
    for (let base: usize = 0; base < count; base++) {
      const scalar = scalars + load<u32>(indices + 4 * base) * SCALAR;
      const length = bitLength(scalar);
      let multiple = (table + base * rows * width) | usize(isNegative(scalar));
      for (let position = (passesLeft - 1) * bits; position <= length; position += passes * bits) {
        const digit = digitAt(scalar, position, bits);
        const bucket = usize(abs(digit));
        if (digit && placeOf(bucket, base) - firstPlace < places) {
          addToBucket(buckets + bucket * CELL, multiple ^ (usize(digit < 0) * NEGATED));
        }
        multiple += width;
      }
    }
    settleBuckets();
    foldBuckets(out, buckets, bits);
    releaseFrom(buckets);
  }
}

// Many multiples of one point, for making keys. Each result is a bucket that collects one table entry a window.
import { FQ_MODULUS, fqMul, TO_ZKEY } from "../../../generated/assembly/fields";
import { ADDRESS, gatherPoints, NEGATED } from "./batch";
import { addToBucket, bucketSum, CELL, openBuckets, settleBuckets } from "./buckets";
import { width } from "./coordinate";
import { PACKED, PAIR, packLane } from "./lanes";
import { bitLength, digitAt, isNegative, SCALAR, SCALAR_BITS } from "./scalars";
import { releaseFrom, reserve } from "./scratch";
import { fillTable, packedPointBytes } from "./tables";

const BITS: usize = 8;
const DIGITS: usize = 1 << (BITS - 1);
const WINDOWS: usize = (SCALAR_BITS + BITS - 1) / BITS;

/** Reserves and fills a table whose entry (w, d - 1) is d·2^(8w)·P. */
export function reserveMultiples(point: usize): usize {
  const table = reserve(WINDOWS * DIGITS * width);
  const powers = reserve(WINDOWS * BITS * width);
  fillTable(powers, point, 1, WINDOWS * BITS, 1);
  const buckets = openBuckets(WINDOWS * DIGITS);
  for (let entry: usize = 0; entry < WINDOWS * DIGITS; entry++) {
    for (let rest = (entry % DIGITS) + 1; rest; rest &= rest - 1) {
      addToBucket(buckets + entry * CELL, powers + ((entry / DIGITS) * BITS + ctz(rest)) * width);
    }
  }
  settleBuckets();
  for (let entry: usize = 0; entry < WINDOWS * DIGITS; entry++) {
    memory.copy(table + entry * width, bucketSum(buckets + entry * CELL) & ADDRESS, width);
  }
  releaseFrom(powers);
  return table;
}

/** Writes s·P for each scalar in a zkey's form, where infinity is all zeros. */
export function multiplyFixedBase(packed: usize, multiples: usize, scalars: usize, count: usize): void {
  const buckets = openBuckets(count);
  for (let i: usize = 0; i < count; i++) {
    const scalar = scalars + i * SCALAR;
    for (let window: usize = 0; window * BITS <= bitLength(scalar); window++) {
      const digit = digitAt(scalar, window * BITS, BITS);
      const entry = multiples + (window * DIGITS + abs(digit) - 1) * width;
      if (digit) addToBucket(buckets + i * CELL, digit < 0 !== isNegative(scalar) ? entry | NEGATED : entry);
    }
  }
  settleBuckets();

  const size = packedPointBytes();
  const point = reserve(2 * width);
  memory.fill(packed, 0, count * size);
  for (let i: usize = 0; i < count; i++) {
    const sum = bucketSum(buckets + i * CELL);
    if (!sum) continue;
    gatherPoints(point, point + width, sum, sum);
    for (let part: usize = 0; part < size / PACKED; part++) {
      fqMul(point, point + part * PAIR, TO_ZKEY);
      packLane(packed + i * size + part * PACKED, point, FQ_MODULUS);
    }
  }
  releaseFrom(buckets);
}

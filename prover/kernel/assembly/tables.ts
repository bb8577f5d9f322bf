// Stored points: reading them from a key, and precomputing their multiples by powers of two.
import { FROM_ZKEY, fqMul, G1_B, G2_B } from "../../../generated/assembly/fields";
import { BATCH_SLOTS, doubleSlots, loadSlot, openBatch, scatterPoints, storeSlot } from "./batch";
import { add, isG2, isZero, mul, mulSub, square, width } from "./coordinate";
import { PACKED, PAIR, unpack } from "./lanes";
import { releaseFrom, reserve } from "./scratch";

/** The bytes of a point in a zkey. */
export function packedPointBytes(): usize {
  return isG2 ? 4 * PACKED : 2 * PACKED;
}

/** Reads finite points in a zkey's form. Returns false if one of them is off the curve. */
export function importPoints(points: usize, packed: usize, count: usize): bool {
  const x = reserve(3 * width);
  const y = x + width;
  const excess = y + width;
  const size = packedPointBytes();
  let onCurve = true;
  for (let first: usize = 0; first < count && onCurve; first += 2) {
    const second = min(first + 1, count - 1);
    for (let part: usize = 0; part < size / PACKED; part++) {
      unpack(x + part * PAIR, packed + first * size + part * PACKED, packed + second * size + part * PACKED);
      fqMul(x + part * PAIR, x + part * PAIR, FROM_ZKEY);
    }
    scatterPoints(points + first * width, points + second * width, x, y);
    square(excess, x);
    mul(excess, excess, x);
    add(excess, excess, isG2 ? G2_B : G1_B);
    mulSub(excess, y, y, excess);
    onCurve = isZero(excess, 0) && isZero(excess, 1);
  }
  releaseFrom(x);
  return onCurve;
}

/** For each point P in turn, writes `rows` points: P, 2^step·P, 2^(2·step)·P and so on. */
export function fillTable(table: usize, points: usize, count: usize, rows: usize, step: usize): void {
  const batch = openBatch();
  for (let start: usize = 0; start < count; start += 2 * BATCH_SLOTS) {
    const last = min(start + 2 * BATCH_SLOTS, count) - 1;
    const slots = (last - start) / 2 + 1;
    for (let slot: usize = 0; slot < slots; slot++) {
      const first = start + 2 * slot;
      loadSlot(slot, points + first * width, points + min(first + 1, last) * width);
    }
    for (let row: usize = 0; row < rows; row++) {
      for (let bit: usize = 0; row > 0 && bit < step; bit++) doubleSlots(slots);
      for (let slot: usize = 0; slot < slots; slot++) {
        const first = start + 2 * slot;
        storeSlot(slot, table + (first * rows + row) * width, table + (min(first + 1, last) * rows + row) * width);
      }
    }
  }
  releaseFrom(batch);
}

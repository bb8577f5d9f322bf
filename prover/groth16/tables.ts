// How many multiples of each base to store, and how wide a window to use with them.
import { type Address, affineBytes, type Kernel, SCALAR_BITS } from "../kernel/kernel.js";
import type { Bases } from "./loaded-key.js";

export interface TableShape {
  /** The width of a digit. */
  bits: number;
  /** Multiples stored for each base. */
  rows: number;
  passes: number;
}

export interface Table extends TableShape {
  address: Address;
}

/** Past this, the buckets fall out of the cache and outgrow a thread's scratch. */
const MAX_BITS = 16;

/** Folding a bucket costs one addition net. */
export const bucketCount = ({ bits, passes }: TableShape): number => passes * 2 ** (bits - 1);
/** A fold ends in batches too small to share their inversions well. In additions. */
export const lastBatchesCost = ({ bits, passes }: TableShape): number => 25 * bits * passes;

/** The cheapest shape of at most `maxRows` rows, for scalars whose lengths add up to `totalBits`. */
export function chooseShape(totalBits: number, maxRows: number): TableShape {
  const shapes = Array.from({ length: MAX_BITS - 1 }, (_, index): TableShape => {
    const bits = index + 2;
    const windows = Math.ceil(SCALAR_BITS / bits);
    const passes = Math.ceil(windows / maxRows);
    return { bits, rows: Math.ceil(windows / passes), passes };
  });
  const cost = (shape: TableShape): number =>
    (totalBits / SCALAR_BITS) * Math.ceil(SCALAR_BITS / shape.bits) + bucketCount(shape) + lastBatchesCost(shape);
  return shapes.reduce((best, shape) => (cost(shape) < cost(best) ? shape : best));
}

export function tableBytes({ group, count }: Bases, rows: number): number {
  return count * rows * affineBytes(group);
}

/** Fills the rows of the bases from `start` up to `end`. Threads may fill different ranges at once. */
export function fillTable(kernel: Kernel, bases: Bases, table: Table, start: number, end: number): void {
  const offset = start * affineBytes(bases.group);
  kernel.see(table.address + tableBytes(bases, table.rows));
  kernel.withScratch(() => {
    kernel.exports.selectGroup(bases.group);
    const step = table.bits * table.passes;
    kernel.exports.fillTable(table.address + offset * table.rows, bases.points + offset, end - start, table.rows, step);
  });
}

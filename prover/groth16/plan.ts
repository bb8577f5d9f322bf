// Which table each sum uses, and which part of it each thread takes, for one witness.
import { type Address, type Kernel, SCALAR_BITS, SCALAR_BYTES, SCALAR_LENGTH_OFFSET } from "../kernel/kernel.js";
import { type Bases, type LoadedKey, SUMS, type Sum } from "./loaded-key.js";
import { quotientCost } from "./quotient.js";
import { divide, type Job, type Range } from "./shares.js";
import { bucketCount, chooseShape, lastBatchesCost, type Table } from "./tables.js";

export interface Part {
  table: Table;
  range: Range;
}

// Measured costs, in G1 additions. They only balance the threads.
const G2_ADDITION = 2.4;
const BLINDING: Record<Sum, number> = { a: 1100, b: 1600, c: 0 };
const FR_PRODUCT = 0.31;
/** Every taker of a sum reads all its digits. */
const DIGIT = 0.025;

/** How many of the bases have a scalar of each length. Those after the witness count as full. */
function countLengths(kernel: Kernel, { indices, count }: Bases, witnessScalars: Uint8Array): Uint32Array {
  const counts = new Uint32Array(SCALAR_BITS);
  for (const index of kernel.words(indices, count)) {
    (counts[witnessScalars[index * SCALAR_BYTES + SCALAR_LENGTH_OFFSET] ?? SCALAR_BITS - 1] as number)++;
  }
  return counts;
}

/** Without tables, the bases alone are used. */
export function planShares(
  kernel: Kernel,
  key: LoadedKey,
  scalars: Address,
  tables: Record<Sum, Table> | undefined,
  threads: number,
): Record<Sum, Part>[] {
  const witnessScalars = kernel.bytes(scalars, key.wires * SCALAR_BYTES);
  const jobs = SUMS.map((sum): Job & { sum: Sum; table: Table } => {
    const bases = key.bases[sum];
    const lengths = countLengths(kernel, bases, witnessScalars);
    const digitsOf = (bits: number): number =>
      lengths.reduce((total, count, length) => total + count * Math.ceil(length / bits), 0);
    const table = tables?.[sum] ?? { ...chooseShape(digitsOf(1), 1), address: bases.points };

    // A bucket that is used costs one addition net.
    const [digits, buckets] = [digitsOf(table.bits), bucketCount(table)];
    const additions = digits + buckets * (1 - Math.exp(-digits / buckets));
    const addition = bases.group === 2 ? G2_ADDITION : 1;
    const overhead = BLINDING[sum] + DIGIT * digits + addition * lastBatchesCost(table);
    return { sum, table, cost: addition * additions, overhead };
  });
  return divide(jobs, FR_PRODUCT * quotientCost(key), threads).map((ranges) => {
    const parts = jobs.map(({ sum, table }, job) => [sum, { table, range: ranges[job] }]);
    return Object.fromEntries(parts);
  });
}

// Divides one proof among threads. Every thread works out the same division from the same witness and takes its own
// share, so none waits for another.

/** One multi-scalar multiplication, with its costs in any one unit. */
export interface Job {
  /** The cost of its first i bases, for each i up to and including their count. */
  costBefore: Float64Array;
  /** What a thread pays once for taking any of the bases from `start` on. */
  overhead(start: number): number;
}

export type Range = [start: number, end: number];

/** The last index whose running cost is within the limit. */
function lastWithin(costBefore: Float64Array, limit: number): number {
  let [low, high] = [0, costBefore.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((costBefore[middle] as number) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Hands out the jobs in order, giving each thread all that fits its budget; undefined if some are left over. */
function fill(jobs: Job[], threads: number, budget: number): Range[][] | undefined {
  const taken = jobs.map(() => 0);
  const shares = Array.from({ length: threads }, () => {
    let left = budget;
    return jobs.map(({ costBefore, overhead }, index): Range => {
      const start = taken[index] as number;
      if (start === costBefore.length - 1) return [start, start];
      left -= overhead(start);
      const spent = costBefore[start] as number;
      const end = Math.max(start, lastWithin(costBefore, spent + left));
      left = end === costBefore.length - 1 ? left - ((costBefore[end] as number) - spent) : -1;
      taken[index] = end;
      return [start, end];
    });
  });
  return jobs.every(({ costBefore }, index) => taken[index] === costBefore.length - 1) ? shares : undefined;
}

/** For each thread, a range of each job's bases, such that the slowest thread ends soonest. */
export function divide(jobs: Job[], threads: number): Range[][] {
  let best = fill(jobs, threads, Number.POSITIVE_INFINITY) as Range[][];
  let enough = jobs.reduce((sum, job) => sum + job.overhead(0) + (job.costBefore.at(-1) as number), 0);
  let tooLittle = enough / threads;
  while (enough - tooLittle > enough / 500) {
    const budget = (enough + tooLittle) / 2;
    const shares = fill(jobs, threads, budget);
    if (shares) [best, enough] = [shares, budget];
    else tooLittle = budget;
  }
  return best;
}

// Divides one proof among threads. Every thread works out the same division from the same witness, and takes its share.

/** One multi-scalar multiplication, with its costs in any one unit. */
export interface Job {
  /** The part that divides. */
  cost: number;
  /** What a thread pays for taking any of it. */
  overhead: number;
}

/** A part of a job, between 0 and 1. */
export type Range = [start: number, end: number];

/** Hands out the jobs in order, giving each thread the fraction that fits its budget; undefined if some is left over. */
function fill(jobs: Job[], threads: number, budget: number): number[][] | undefined {
  const untaken = jobs.map(() => 1);
  const shares = Array.from({ length: threads }, () => {
    let left = budget;
    return jobs.map(({ cost, overhead }, index) => {
      const rest = untaken[index] as number;
      if (rest === 0 || left < overhead) return 0;
      const fraction = left - overhead >= rest * cost ? rest : (left - overhead) / cost;
      left -= overhead + fraction * cost;
      untaken[index] = rest - fraction;
      return fraction;
    });
  });
  return untaken.every((rest) => rest === 0) ? shares : undefined;
}

function fractionsOf(jobs: Job[], threads: number): number[][] {
  let best = fill(jobs, threads, Number.POSITIVE_INFINITY) as number[][];
  let enough = jobs.reduce((sum, { cost, overhead }) => sum + cost + overhead, 0);
  let tooLittle = enough / threads;
  while (enough - tooLittle > enough / 500) {
    const budget = (enough + tooLittle) / 2;
    const shares = fill(jobs, threads, budget);
    if (shares) [best, enough] = [shares, budget];
    else tooLittle = budget;
  }
  return best;
}

/**
 * For each thread, a range of each job, such that the slowest thread ends soonest. The last job needs `preparation`
 * first, which its takers do together as they come free.
 */
export function divide(jobs: Job[], preparation: number, threads: number): Range[][] {
  const last = jobs.length - 1;
  const { cost, overhead } = jobs[last] as Job;
  const shares = fractionsOf(jobs.with(last, { cost: cost + preparation, overhead }), threads);

  // A taker that comes free after the preparation has ended spends all its time on the job. The others share alike.
  const takers = shares.filter((share) => share[last] !== 0);
  takers.sort((a, b) => (a[last] as number) - (b[last] as number));
  let rest = 1;
  for (const [index, share] of takers.entries()) {
    share[last] = Math.min((share[last] as number) * (1 + preparation / (cost || 1)), rest / (takers.length - index));
    rest -= share[last];
  }

  // Rounding must lose nothing, so each job's ranges are fractions of their own total.
  const before = (thread: number, job: number): number =>
    shares.slice(0, thread).reduce((sum, share) => sum + (share[job] as number), 0);
  return shares.map((_, thread) =>
    jobs.map((_, job): Range => {
      const whole = before(threads, job);
      return [before(thread, job) / whole, before(thread + 1, job) / whole];
    }),
  );
}

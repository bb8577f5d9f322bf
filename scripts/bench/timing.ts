import { setTimeout as pause } from "node:timers/promises";

/** Does the work once, and gives the milliseconds that count. */
export type Contender = () => Promise<number>;

export function timed(work: () => unknown): Contender {
  return async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
}

export function percentile(values: number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(fraction * (values.length - 1))] as number;
}

export const rounded = (value: number): number => Number(value.toPrecision(3));

/** Long enough for the last contender's threads to stop spinning. */
const PAUSE_MS = 20;

/** Each contender's median. They take turns, so a slow spell of the machine hits all alike; the first round warms up. */
export async function race(
  contenders: Record<string, Contender>,
  rounds: number,
  runsATurn = 3,
): Promise<Record<string, number>> {
  const lanes = Object.entries(contenders).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { run, times } of lanes) {
      await pause(PAUSE_MS);
      for (let turn = 0; turn < runsATurn; turn++) times.push(await run());
    }
  }
  const medians = lanes.map(({ name, times }) => [name, percentile(times.slice(runsATurn), 0.5)]);
  return Object.fromEntries(medians);
}

/** Our time, and each rival's time and ratio to ours, under one prefix. */
export function comparison(prefix: string, { ours, ...rivals }: Record<string, number>): Record<string, number> {
  const figures = { [`${prefix}.ms`]: rounded(ours as number) };
  for (const [rival, ms] of Object.entries(rivals)) {
    figures[`${prefix}.${rival}Ms`] = rounded(ms);
    figures[`${prefix}.${rival}Ratio`] = rounded(ms / (ours as number));
  }
  return figures;
}

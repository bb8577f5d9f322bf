import { SheepskinError } from "../../prover/errors.js";
import { pause } from "./chain.js";

/** What one look at the chain led to. */
export type Step = "acted" | "waiting" | "done";

export interface LoopOptions {
  signal?: AbortSignal | undefined;
  /** Hears of each failure that will be tried again. */
  onError?: ((error: unknown) => void) | undefined;
}

const LONGEST_BACKOFF_MS = 10_000;
/** Trying again cannot mend these. */
const FATAL_CODES = new Set(["secret_missing", "wrong_chain", "bad_artifact", "invalid_input", "rejected", "left"]);

/**
 * Repeats `step` until it is done or `signal` aborts. A step reads the chain afresh and makes at most one move, so a
 * lost race, a dropped connection or a restart costs only another look. Giving up would forfeit the stake.
 */
export async function runSteps(
  client: { pollMs: number; settle(signal?: AbortSignal): Promise<void> },
  step: () => Promise<Step>,
  { signal, onError }: LoopOptions = {},
): Promise<void> {
  let settled = false;
  let failures = 0;
  while (!signal?.aborted) {
    try {
      if (!settled) await client.settle(signal);
      settled = true;
      const outcome = await step();
      if (outcome === "done") return;
      failures = 0;
      if (outcome === "waiting") await pause(client.pollMs, signal);
    } catch (error) {
      if (signal?.aborted) return;
      if (error instanceof SheepskinError && FATAL_CODES.has(error.code)) throw error;
      onError?.(error);
      settled = false;
      await pause(Math.min(client.pollMs * 2 ** failures++, LONGEST_BACKOFF_MS), signal);
    }
  }
}

/** A uniform choice that the other side cannot predict. */
export function pickRandom<T>(choices: readonly T[]): T {
  const [word = 0n] = crypto.getRandomValues(new BigUint64Array(1));
  return choices[Number(word % BigInt(choices.length))] as T;
}

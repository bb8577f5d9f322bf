import { setTimeout as pause } from "node:timers/promises";
import { percentile, rounded } from "../timing.js";
import type { Connections } from "./connections.js";
import { residentMb } from "./memory.js";
import { type Players, watchHealth } from "./players.js";

const TIMES_CAPACITY = 10;
const TICK_MS = 2;
/** Keeps the benchmark within a process's file limit when the machine cannot keep the pace. */
const MOST_IN_FLIGHT = 900;
const MEMORY_SAMPLES = 4;

/** Sends requests at ten times `capacity` a second, whatever the answers, until `proofs` more have been proved. */
export async function overload(
  server: Connections,
  players: Players,
  capacity: number,
  proofs: number,
): Promise<Record<string, number>> {
  const [start, before] = [performance.now(), players.proofs];
  const refusalMs: number[] = [];
  const memory: Promise<number>[] = [];
  const inFlight = new Set<Promise<void>>();
  const failure = new AbortController();
  let sent = 0;

  const send = (): void => {
    sent++;
    const request = players.play().then(
      ({ status, ms }) => {
        if (status !== 200) refusalMs.push(ms);
        inFlight.delete(request);
      },
      (error) => failure.abort(error),
    );
    inFlight.add(request);
  };
  const flood = async (): Promise<number> => {
    let due = 0;
    while (memory.length < MEMORY_SAMPLES) {
      failure.signal.throwIfAborted();
      for (; due < (TIMES_CAPACITY * capacity * (performance.now() - start)) / 1000; due++) {
        if (inFlight.size < MOST_IN_FLIGHT) send();
      }
      if (players.proofs - before >= (proofs * (memory.length + 1)) / MEMORY_SAMPLES) memory.push(residentMb(server));
      await pause(TICK_MS);
    }
    return (performance.now() - start) / 1000;
  };

  const [seconds, healthMs] = await watchHealth(server, flood());
  await Promise.all(inFlight);
  failure.signal.throwIfAborted();
  const resident = (await Promise.all(memory)).map((mb, i) => [
    `residentMbAt${(proofs * (i + 1)) / MEMORY_SAMPLES}`,
    mb,
  ]);
  return {
    timesCapacity: rounded(sent / seconds / capacity),
    proofsPerSecond: rounded(proofs / seconds),
    refusals: refusalMs.length,
    refusalMedianMs: rounded(percentile(refusalMs, 0.5) ?? 0),
    refusalP99Ms: rounded(percentile(refusalMs, 0.99) ?? 0),
    healthP99Ms: rounded(percentile(healthMs, 0.99)),
    ...Object.fromEntries(resident),
  };
}

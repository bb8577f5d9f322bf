import { SheepskinError } from "../../prover/errors.js";
import { Pool } from "../../prover/threads/pool.js";
import type { SpawnThread } from "../../prover/threads/seat.js";

/** The players' circuits are small, so more threads than this would only cost memory. */
const MOST_THREADS = 4;

const spawnWorker: SpawnThread = (onAnswer, onCrash) => {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }) => onAnswer(data));
  worker.addEventListener("messageerror", onCrash);
  worker.addEventListener("error", onCrash);
  return { post: (request) => worker.postMessage(request), keepAlive: () => {}, stop: () => worker.terminate() };
};

export function createBrowserPool(): Pool {
  if (!crossOriginIsolated) {
    throw new SheepskinError(
      "not_isolated",
      "This page cannot prove, as the browser gives it no shared memory. " +
        "A proxy may have dropped its Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy headers.",
    );
  }
  return new Pool(spawnWorker, { threads: Math.min(navigator.hardwareConcurrency, MOST_THREADS) });
}

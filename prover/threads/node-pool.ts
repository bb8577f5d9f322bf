import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { packagePath } from "../package-path.js";
import { Pool, type PoolOptions } from "./pool.js";
import type { SpawnThread } from "./seat.js";

export type { Pool };

export const spawnWorker: SpawnThread = (onAnswer, onCrash) => {
  const worker = new Worker(packagePath("dist/prover/threads/node-worker.js"), {
    // The parent's flags, such as a loader or --input-type, would slow the worker or stop it.
    execArgv: [],
    // A proof leaves little garbage, so V8's usual 48 MB would be resident for nothing.
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
  worker.on("message", onAnswer).on("messageerror", onCrash).on("error", onCrash).on("exit", onCrash);
  return {
    post: (request) => worker.postMessage(request),
    keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
    stop: () => worker.terminate(),
  };
};

export type NodePoolOptions = Omit<PoolOptions, "threads"> & { threads?: number | undefined };

/** One thread a core, unless `threads` says otherwise. */
export function createPool({ threads = availableParallelism(), ...options }: NodePoolOptions = {}): Pool {
  return new Pool(spawnWorker, { threads, ...options });
}

import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../prover/package-path.js";
import { onFreeCore } from "../build/cores.js";

export const SOLC_VERSION: string = createRequire(import.meta.url)("solc/package.json").version;

const idle: Worker[] = [];
let unfinished = 0;

/** Standard JSON in and out. Loading solc takes a second, so workers live while work is waiting, and no longer. */
export async function runSolc(standardJson: string, onStart?: () => void): Promise<string> {
  unfinished++;
  try {
    return await onFreeCore(async () => {
      onStart?.();
      const worker = idle.pop() ?? new Worker(packagePath("dist/toolkit/contracts/solc-worker.js"), { execArgv: [] });
      worker.postMessage(standardJson);
      const [output] = await once(worker, "message");
      idle.push(worker);
      return output;
    });
  } finally {
    if (--unfinished === 0) await Promise.all(idle.splice(0).map((worker) => worker.terminate()));
  }
}

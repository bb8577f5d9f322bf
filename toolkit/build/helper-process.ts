// Heavy work runs in processes of its own, since a thread would leave much of its memory behind in a long-lived parent.
import { type ChildProcess, fork, type Serializable } from "node:child_process";
import { SheepskinError } from "../../prover/errors.js";
import { packagePath } from "../../prover/package-path.js";

/** `script` is a path under dist/, and calls `answerParent`. The caller kills it. */
export function startHelper(script: string, execArgv: string[] = []): ChildProcess {
  return fork(packagePath("dist", script), { execArgv, env: {}, stdio: "ignore", serialization: "advanced" });
}

/** One request at a time. `who` names the helper if it fails. */
export function ask<Answer>(helper: ChildProcess, who: string, request: Serializable): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const stopped = (cause: unknown): void =>
      reject(new SheepskinError("compile_failed", `${who} stopped before it had finished`, { cause }));
    helper.removeAllListeners("error").removeAllListeners("exit").on("error", stopped).on("exit", stopped);
    helper.once("message", ({ value, error }: { value: Answer; error?: string }) =>
      error ? reject(new SheepskinError("compile_failed", `${who} failed: ${error}`)) : resolve(value),
    );
    helper.send(request);
  });
}

export function answerParent<Request>(work: (request: Request) => unknown): void {
  // The callback takes the error of a parent that has gone, and the process then ends by itself.
  const send = (answer: object): unknown => process.send?.(answer, () => {});
  process.on("message", async (request: Request) => {
    try {
      send({ value: await work(request) });
    } catch (error) {
      send({ error: (error as Error).message });
    }
  });
}

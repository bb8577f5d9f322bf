// solc runs in processes of its own, since a thread would leave a hundred megabytes behind in a long-lived parent.
import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { SheepskinError } from "../../prover/errors.js";
import { packagePath } from "../../prover/package-path.js";
import { onFreeCore } from "../build/cores.js";
import { OPTIMISE_LATE } from "../compile/circom.js";

export const SOLC_VERSION: string = createRequire(import.meta.url)("solc/package.json").version;

const idle: ChildProcess[] = [];
let unfinished = 0;

/** Standard JSON in and out. Loading solc takes half a second, so it stays while work is waiting, and no longer. */
export async function runSolc(standardJson: string, onStart?: () => void): Promise<string> {
  unfinished++;
  try {
    return await onFreeCore(async () => {
      onStart?.();
      const compiler = idle.pop() ?? startCompiler();
      const output = await ask(compiler, standardJson);
      idle.push(compiler);
      return output;
    });
  } finally {
    if (--unfinished === 0) for (const compiler of idle.splice(0)) compiler.kill();
  }
}

function startCompiler(): ChildProcess {
  return fork(packagePath("dist/toolkit/contracts/solc-process.js"), {
    execArgv: [OPTIMISE_LATE],
    env: {},
    stdio: "ignore",
  });
}

function ask(compiler: ChildProcess, standardJson: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const stopped = (cause: unknown): void =>
      reject(new SheepskinError("compile_failed", "The Solidity compiler stopped before it had finished", { cause }));
    compiler.removeAllListeners("error").removeAllListeners("exit").on("error", stopped).on("exit", stopped);
    compiler.once("message", resolve).send(standardJson);
  });
}

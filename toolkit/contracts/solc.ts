import type { ChildProcess } from "node:child_process";
import { createRequire } from "node:module";
import { onFreeCore } from "../build/cores.js";
import { ask, startHelper } from "../build/helper-process.js";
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
      const compiler = idle.pop() ?? startHelper("toolkit/contracts/solc-process.js", [OPTIMISE_LATE]);
      try {
        return await ask<string>(compiler, "The Solidity compiler", standardJson);
      } finally {
        if (compiler.connected) idle.push(compiler);
      }
    });
  } finally {
    if (--unfinished === 0) for (const compiler of idle.splice(0)) compiler.kill();
  }
}

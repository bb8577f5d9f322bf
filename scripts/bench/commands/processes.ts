import { execFile, spawn } from "node:child_process";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { SheepskinError } from "../../../prover/errors.js";
import { packagePath } from "../../../prover/package-path.js";

export const CLI = packagePath("dist/scripts/cli.js");

/** Default settings and free ports, with none of the caller's keys or nodes. */
const env = { PATH: process.env.PATH, PORT: "0", CHAIN_PORT: "0", npm_config_update_notifier: "false" };

/** What the script prints. It rejects if the script fails. */
export async function node(cwd: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout;
}

export function sheepskin(cwd: string, ...args: string[]): Promise<string> {
  return node(cwd, CLI, ...args);
}

/** Waits for the next line of standard output that matches. */
export type Expect = (pattern: RegExp) => Promise<RegExpExecArray>;

/** Runs a program while `work` lasts, then stops it and its children as Ctrl-C would. */
export async function whileRunning<Result>(
  cwd: string,
  [program, ...args]: [string, ...string[]],
  work: (expect: Expect) => Promise<Result>,
): Promise<Result> {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const [closed, errors] = [once(child, "close"), text(child.stderr)];
  const lines = on(createInterface(child.stdout), "line", { close: ["close"] });
  try {
    return await work(async (pattern) => {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const match = pattern.exec(line.value[0]);
        if (match) return match;
      }
      throw new SheepskinError("bench", `\`${args.join(" ")}\` ended early:\n${await errors}`);
    });
  } finally {
    if (child.exitCode === null && child.signalCode === null) process.kill(-(child.pid as number), "SIGINT");
    await closed;
  }
}

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../prover/package-path.js";

export const CLI = packagePath("dist/scripts/cli.js");

export interface Run {
  status: number;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, with nothing on standard input. A failure is a result, not an exception. */
export function run(cwd: string, program: string, args: string[], env: Record<string, string> = {}) {
  return new Promise<Run>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
    execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    ).stdin!.end();
  });
}

export const sheepskin = (cwd: string, ...args: string[]) => run(cwd, process.execPath, [CLI, ...args]);

/** The standard output of a run that must succeed. */
export async function outputOf(running: Promise<Run>) {
  const { status, stdout, stderr } = await running;
  if (status !== 0) throw new Error(`Exited with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

/** What a command that must succeed prints under `--json`. */
export const sheepskinJson = async (cwd: string, ...args: string[]) =>
  JSON.parse(await outputOf(sheepskin(cwd, ...args, "--json")));

/** Starts a command that runs until it is stopped, in a process group of its own, as a shell would. */
export function startSheepskin(cwd: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env }, detached: true });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  let ended = false;
  const status = once(child, "close").then(([code, signal]) => {
    ended = true;
    return code ?? signal;
  });
  const signalGroup = (signal: NodeJS.Signals | 0) => process.kill(-child.pid!, signal);
  return {
    output,
    status,
    signalGroup,
    /** Waits for this output, and drops all up to its end, so that the next wait sees only what is new. */
    async expectOutput(stream: "stdout" | "stderr", pattern: RegExp) {
      while (!pattern.test(output[stream])) {
        if (ended) throw new Error(`Ended without printing ${pattern}:\n${output.stdout}\n${output.stderr}`);
        await sleep(20);
      }
      const match = pattern.exec(output[stream])!;
      output[stream] = output[stream].slice(match.index + match[0].length);
      return match;
    },
    /** Signals the whole group, as Ctrl-C does, and gives the exit status or the signal that ended the command. */
    stop(signal: NodeJS.Signals = "SIGINT") {
      if (child.exitCode === null && child.signalCode === null) signalGroup(signal);
      return status;
    },
  };
}

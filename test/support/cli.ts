import { execFile } from "node:child_process";
import { packagePath } from "../../prover/package-path.js";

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

export const sheepskin = (cwd: string, ...args: string[]) =>
  run(cwd, process.execPath, [packagePath("dist/scripts/cli.js"), ...args]);

/** The standard output of a run that must succeed. */
export async function outputOf(running: Promise<Run>) {
  const { status, stdout, stderr } = await running;
  if (status !== 0) throw new Error(`Exited with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { SheepskinError } from "../../../prover/errors.js";
import { packagePath } from "../../../prover/package-path.js";
import { Connections } from "./connections.js";

export const SERVE = ["dist/scripts/cli.js", "serve"];
export const SNARKJS_ROUTE = ["dist/scripts/bench/service/snarkjs-route.js"];

/** Runs a script that prints its address, in a process of its own and with default settings, while `work` lasts. */
export async function withServer<Result>(
  args: string[],
  work: (server: Connections) => Promise<Result>,
): Promise<Result> {
  const child = spawn(process.execPath, args, {
    cwd: packagePath(),
    env: { PORT: "0" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  try {
    const [printed] = await Promise.race([once(child.stdout, "data"), exited]);
    const port = /http:\/\/127\.0\.0\.1:(\d+)/.exec(String(printed))?.[1];
    if (!port) throw new SheepskinError("bench", `\`node ${args.join(" ")}\` did not start. Run it to see why.`);
    return await work(new Connections(Number(port)));
  } finally {
    child.kill("SIGKILL");
    await exited;
  }
}

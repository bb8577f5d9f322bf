// `sheepskin serve`, `sheepskin worker` and redis-server as real processes, which end with the test.
import { spawn } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { buildFolder } from "../../prover/artifacts/built-circuit.js";
import { packagePath } from "../../prover/package-path.js";
import { builtCircuit } from "./provers.js";
import { caller, type Environment, eventually } from "./service.js";

/** A machine's working folder, with copies of these builds. */
export async function machineWith(...circuits: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "sheepskin-machine-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const name of circuits)
    cpSync((await builtCircuit(name)).folder, buildFolder(folder, name), { recursive: true });
  return folder;
}

export function allFileText(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => name + readFileSync(join(parentPath, name), "latin1")).join("\n");
}

function run(program: string, args: string[], cwd: string, environment: Environment = {}) {
  // Whatever it might write, it writes where the test will look.
  const env = { PATH: process.env.PATH, HOME: cwd, TMPDIR: cwd, ...environment };
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  const exited = once(child, "close").then(([status]) => status);
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await stop("SIGKILL")));
  const printed = async (pattern: RegExp) => {
    await eventually(() => expect(child.exitCode !== null || pattern.test(output.stdout)).toBe(true));
    expect(output.stdout, output.stderr).toMatch(pattern);
  };
  return { child, output, exited, stop, printed };
}

export function sheepskin(args: string[], machine: string, environment: Environment = {}) {
  // No limit may pass only because the machine is busy.
  const limits = { PROOF_TIMEOUT_SECONDS: "600", DRAIN_TIMEOUT_SECONDS: "600" };
  const settings = { PORT: "0", THREADS: "1", ...limits, ...environment };
  return run(process.execPath, [packagePath("dist/scripts/cli.js"), ...args], machine, settings);
}

export async function startServe(machine: string, environment: Environment = {}, circuits = ["rpsCommit"]) {
  const serve = sheepskin(["serve", "--json", ...circuits], machine, environment);
  await serve.printed(/^\}/m);
  const { url } = JSON.parse(serve.output.stdout);
  return { ...serve, ...caller(url), url };
}

export async function startWorker(machine: string, environment: Environment, circuits = ["rpsCommit"]) {
  const worker = sheepskin(["worker", ...circuits], machine, environment);
  await worker.printed(/Taking jobs/);
  return worker;
}

/** Below the ports that the system hands out, so that nothing else is given it while Redis restarts. */
async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return freePort();
  }
  await once(server.close(), "close");
  return port;
}

/** A Redis on loopback with its append-only file on. `start` brings it back after `stop`. */
export async function startRedis(...flags: string[]) {
  const [folder, port] = [await machineWith(), await freePort()];
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--appendonly", "yes", "--save", "", ...flags];
  let server: ReturnType<typeof run>;
  const start = async () => {
    server = run("redis-server", args, folder);
    await server.printed(/Ready to accept connections/);
  };
  await start();
  return {
    folder,
    start,
    stop: (signal: NodeJS.Signals) => server.stop(signal),
    signal: (signal: NodeJS.Signals) => server.child.kill(signal),
    environment: { REDIS_URL: `redis://127.0.0.1:${port}`, QUEUE_KEY: randomBytes(32).toString("hex") },
  };
}

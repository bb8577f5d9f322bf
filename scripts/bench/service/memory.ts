import { setTimeout as pause } from "node:timers/promises";
import { SheepskinError } from "../../../prover/errors.js";
import { GAME_SAMPLES, sampleSource } from "../samples.js";
import type { Connections } from "./connections.js";

/** Enough to start a circuit's tables, and to have every thread use its key. */
const PROOFS_EACH = 4;
const QUIET_MS = 500;
const QUIET_CPU_SECONDS = 0.03;

async function metric(server: Connections, name: string): Promise<number> {
  return Number(new RegExp(`^${name} (\\S+)`, "m").exec((await server.call("/metrics")).body)?.[1]);
}

export async function residentMb(server: Connections): Promise<number> {
  return Math.round((await metric(server, "process_resident_memory_bytes")) / 2 ** 20);
}

/** Proves with every bundled circuit, and waits for the tables that the service then builds in the background. */
export async function warmEveryCircuit(server: Connections): Promise<void> {
  for (const name of GAME_SAMPLES) {
    const inputs = Array(PROOFS_EACH).fill((await sampleSource(name)).input);
    const { body } = await server.call(`/v1/circuits/${name}/prove-batch`, { inputs });
    if (body.includes('"error"')) throw new SheepskinError("bench", `The server did not prove ${name}: ${body}`);
  }
  for (let used = Number.POSITIVE_INFINITY; used > QUIET_CPU_SECONDS; ) {
    const before = await metric(server, "process_cpu_seconds_total");
    await pause(QUIET_MS);
    used = (await metric(server, "process_cpu_seconds_total")) - before;
  }
}

import { expect, onTestFinished, vi } from "vitest";
import type { ProofResult } from "../../prover/groth16/proof.js";
import { type ServiceOptions, startService } from "../../prover/service/server.js";
import { readSettings } from "../../prover/service/settings.js";
import { builtCircuit } from "./provers.js";
import { verifiesWithSnarkjs } from "./snarkjs.js";

export type Environment = Record<string, string>;

/** Plain HTTP with no retries. A body that is not text or bytes is sent as JSON. */
export function caller(url: string, commonHeaders: Record<string, string> = {}) {
  const call = async (path: string, body?: unknown, init: RequestInit = {}) => {
    const raw = typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method: body === undefined ? "GET" : "POST",
      body: raw ? (body as BodyInit) : JSON.stringify(body),
      ...init,
      headers: { ...commonHeaders, ...init.headers },
    });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  };
  const metric = async (series: string) => {
    const line = (await call("/metrics")).text.split("\n").find((line) => line.startsWith(`${series} `));
    return line === undefined ? undefined : Number(line.slice(series.length));
  };
  const untilDepth = (circuit: string, depth: number) =>
    eventually(async () => expect(await metric(`sheepskin_queue_depth{circuit="${circuit}"}`)).toBe(depth));
  return { call, metric, untilDepth };
}

/** A service on a free port, with rpsCommit unless told otherwise. The caller closes it. */
export async function openService(environment: Environment = {}, options: Partial<ServiceOptions> = {}) {
  const log: string[] = [];
  const service = await startService({
    circuits: options.circuits ?? [await builtCircuit("rpsCommit")],
    settings: readSettings({ PORT: "0", THREADS: "1", TABLE_BUDGET_MB: "0", ...environment }),
    log: { write: (line) => log.push(line) },
    ...options,
  });
  return { ...service, ...caller(service.url), log };
}

/** As `openService`, closed when the test ends. */
export async function testService(environment: Environment = {}, options: Partial<ServiceOptions> = {}) {
  const service = await openService({ DRAIN_TIMEOUT_SECONDS: "0.01", ...environment }, options);
  onTestFinished(service.close);
  return service;
}

/** The limit only catches a hang. */
export function eventually<T>(check: () => T | Promise<T>) {
  return vi.waitFor(check, { timeout: 120_000, interval: 25 });
}

export const PROVE_RPS = "/v1/circuits/rpsCommit/prove";

/** The context is public, so it shows whose proof an answer is. */
export const rpsInput = (context: number) => ({ context, move: 1 + (context % 3), salt: 1000 + context });

export async function expectValid(circuit: string, result: ProofResult) {
  expect(await verifiesWithSnarkjs((await builtCircuit(circuit)).verificationKey, result)).toBe(true);
}

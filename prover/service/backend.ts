// Where proofs are made: in this process (embedded/) or by workers behind Redis (queue/). The routes cannot tell.
import type { BuiltCircuit } from "../artifacts/built-circuit.js";
import type { JobState, Outcome } from "./answers.js";
import { ServiceError } from "./errors.js";

export interface Backend {
  open(circuit: BuiltCircuit): Promise<CircuitQueue>;
  /** Undefined for an unknown job, and for one whose result has expired. */
  job(id: string): Promise<JobState | undefined>;
  /** Throws the refusal that any request would get just now. */
  requireReady(): void;
  /** Whether closing now would lose a job, or a fresh result that nobody has collected. */
  holdsJobs(): boolean;
  close(): Promise<void>;
}

/** One build of one circuit. */
export interface CircuitQueue {
  /** Admits every input or throws. What is unfinished when `signal` aborts ends with the signal's reason. */
  prove(inputs: object[], signal: AbortSignal, requestId: string): Promise<Outcome[]>;
  /** Admits a job or throws. */
  submit(id: string, input: object, requestId: string): Promise<void>;
  waiting(): Promise<number>;
  /** Frees the build, once what it has admitted no longer needs it. */
  close(): Promise<void>;
}

export function requireRoom(circuit: string, places: number, limit: number): void {
  if (places > limit) throw new ServiceError("busy", `The queue for ${circuit} is full; try again shortly.`);
}

export function timedOut(timeoutMs: number): ServiceError {
  return new ServiceError("unavailable", `The proof was not ready within ${timeoutMs / 1000} s.`);
}

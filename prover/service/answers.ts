// What the service answers, as both it and its client see it.
import type { Deployment } from "../deployment/record.js";
import type { ErrorJson } from "../errors.js";
import type { Calldata, ProofResult } from "../groth16/proof.js";
import type { InputShape, SignalValue } from "../witness/circuit-info.js";

export interface ProofAnswer extends ProofResult {
  /** The public signals by name. */
  signals: Record<string, SignalValue<string>>;
  calldata: Calldata;
}

/** How one proof ended: what the proving route would have answered for it alone. */
export type Outcome = ProofAnswer | { error: ErrorJson };

export type JobState =
  { status: "pending" } | { status: "done"; result: ProofAnswer } | { status: "failed"; error: ErrorJson };

export type Job = { id: string } & JobState;

export interface CircuitSummary {
  name: string;
  constraints: number;
  inputs: InputShape[];
  /** In the order of a proof's `publicSignals`. */
  publicSignals: string[];
  keyKind: string;
  fingerprint: string;
}

export interface DeploymentAnswer extends Deployment {
  /** An address that players may use. Absent where they bring their own. */
  rpcUrl?: string | undefined;
}

export function finishedState(outcome: Outcome): JobState {
  return "error" in outcome ? { status: "failed", error: outcome.error } : { status: "done", result: outcome };
}

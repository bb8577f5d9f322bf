import type { ErrorJson } from "../errors.js";
import type { Calldata, ProofResult } from "../groth16/proof.js";

export type SignalValue = string | SignalValue[];

export interface ProofAnswer extends ProofResult {
  /** The public signals by name. */
  signals: Record<string, SignalValue>;
  calldata: Calldata;
}

/** How one proof of a batch, or a job, ended. */
export type Outcome = { result: ProofAnswer } | { error: ErrorJson };

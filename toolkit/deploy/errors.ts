import { type ErrorDetails, SheepskinError } from "../../prover/errors.js";

/** A deployment was refused or could not go on. What was mined before it is in the record. */
export class DeployError extends SheepskinError {
  override name = "DeployError";
  constructor(message: string, details?: ErrorDetails) {
    super("deploy_failed", message, details);
  }
}

/** The node's or ethers' reason, without the request that ethers appends, whose URL may hold an API key. */
export function reasonOf(error: unknown): string {
  const { error: fromNode, shortMessage, message } = error as Error & { error?: Error; shortMessage?: string };
  return fromNode?.message ?? shortMessage ?? message;
}

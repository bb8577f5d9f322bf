import type { JsonFragment } from "ethers";
import { SheepskinError } from "../errors.js";

export const RECORD_VERSION = 1;

/** The key that a verifier contract was made from. */
export interface DeployedKey {
  circuit: string;
  fingerprint: string;
  keyKind: "development" | "ceremony";
  contributors: string[];
}

export interface DeployedContract {
  address: string;
  abi: JsonFragment[];
  /** The block that created it. Its events start here. */
  blockNumber: number;
  /** Tells one run of the local chain from the next, where addresses repeat. Key secrets by it too. */
  blockHash: string;
  transactionHash: string;
  /** keccak256 of the code on chain. */
  codeHash: string;
  /** keccak256 of the creation code with its arguments. When that changes, it is another contract. */
  creationHash: string;
  /** What a block explorer asks for. `standardJson` is a path from the record's folder. */
  source: {
    name: string;
    compiler: string;
    standardJson: string;
    constructorArguments: string;
    libraries: Record<string, string>;
  };
  key?: DeployedKey;
}

/** What clients need. A record has all of it, and so does the answer of `GET /v1/deployment`. */
export interface Deployment {
  chainId: number;
  contracts: Record<string, DeployedContract>;
}

/** `deployments/<chainId>.json`. It holds no RPC URL, since those often carry an API key. */
export interface DeploymentRecord extends Deployment {
  version: typeof RECORD_VERSION;
  /** Contracts that a later deployment took the name of. They are still on chain and may hold funds. */
  replaced: (DeployedContract & { name: string })[];
  /** The follow-up calls that have been made, as `Contract.method <hash of what it does>`. */
  calls: Record<string, { plan: string; transactionHash: string }>;
  /** What `--set` has given. Later runs start from these. */
  settings?: Record<string, string>;
  pending?: PendingStep;
}

/** What is known of a contract before it is mined. */
export type PlannedContract = Pick<DeployedContract, "abi" | "creationHash" | "source" | "key">;

/** A step that was signed but not yet seen mined. The next run finishes it first. */
export type PendingStep = Step & {
  /** They share a nonce and differ in their fees, so at most one is mined. */
  signedTransactions: string[];
};

/** `name` is a contract's, or a key of `calls`. */
export type Step = { name: string; contract: PlannedContract } | { name: string; plan: string };

export function deployedContract(deployment: Deployment, name: string): DeployedContract {
  const contract = Object.hasOwn(deployment.contracts, name) ? deployment.contracts[name] : undefined;
  if (!contract) {
    throw new SheepskinError("not_deployed", `${name} is not deployed on chain ${deployment.chainId}`);
  }
  return contract;
}

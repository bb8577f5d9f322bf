/** A constructor or call argument. Arrays stand for Solidity arrays and structs. */
export type Argument = string | number | bigint | boolean | Reference | Argument[];

/** A value that is known only while deploying. */
export type Reference =
  /** The address of a contract from an earlier step. */
  | { contract: string }
  /** The address of this circuit's verifier, which is deployed on first use. */
  | { verifier: string }
  /** The deployer's address, or that of a numbered funded account, which only the local chain has. */
  | { account: "deployer" | number }
  /** What the operator gives as `--set name=value`; otherwise `local` on the local chain, then `default`. */
  | { setting: string; local?: Argument; default?: Argument };

interface Transaction {
  args?: Argument[];
  /** Wei to send along. */
  value?: Argument;
  /** For test tokens and play money: the step is left out on any other chain. */
  localOnly?: boolean;
}

/** Deploys a contract by its Solidity name, after the libraries that it links. */
export interface DeployStep extends Transaction {
  deploy: string;
  /** Its name in the deployment record, when that is not its Solidity name. */
  as?: string;
}

/** Calls a contract of an earlier step, once, from the deployer's account. */
export interface CallStep extends Transaction {
  call: string;
  method: string;
}

export interface DeployPlan {
  /** What `sheepskin deploy <name>` calls it. */
  name: string;
  /** The contracts draw chance from `blockhash`, so they are refused where that is not the block's real hash. */
  usesBlockhash?: boolean;
  steps: (DeployStep | CallStep)[];
}

/** `rpsCommit` -> `RpsCommitVerifier`: the verifier's name in Solidity and in the deployment record. */
export function verifierName(circuit: string): string {
  return `${pascalCase(circuit)}Verifier`;
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_]+)(\w?)/g, (_, letter: string) => letter.toUpperCase());
}

import type { TransactionRequest } from "ethers";
import type { BlockHeader } from "../../chain.js";

/** The chain at one block, as a keeper sees it. */
export interface KeeperView {
  head: BlockHeader;
  /** Pass it as each call's last argument, so that they all see `head`. */
  at: { blockTag: number };
  /** The secret that is committed at `head`. */
  secret: bigint;
  /** What `Seeds.derive` gives on this chain and contract. Call it from `prepare`, once the block is confirmed. */
  seedOf(purpose: string, id: bigint, requestBlock: number): Promise<bigint>;
}

/** One transaction that the chain's state calls for. It must not depend on another duty of the same list. */
export interface Duty {
  /** Names it in the log, such as `answer wager 7`, and tells it from the others. It must hold nothing secret. */
  name: string;
  /** The block of the move that this answers. Nothing is prepared or sent until that block is confirmed. */
  after?: number | undefined;
  /** Proves what is needed, and returns `contract.method.populateTransaction(…)`. */
  prepare(): Promise<TransactionRequest>;
}

/** Everything that is due, most urgent first. A function of the view alone, so that a restart loses nothing. */
export type DutyFinder = (view: KeeperView) => Promise<Duty[]>;

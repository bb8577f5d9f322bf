import type { BlockHeader } from "../../common/chain.js";
import type { PokerClient } from "../client.js";
import { phaseOf, seatsIn } from "../table.js";

/** After a restart, players who sat in longer ago than this must sit in again. */
const LOOK_BACK_BLOCKS = 2000;
/** Events of this many past blocks are read again, in case a reorg changed them. */
const OVERLAP_BLOCKS = 64;
/** Anyone can open tables, so one look checks only so many. */
const CHECKS_PER_LOOK = 8;

/** The tables that want a dealer: two players are sitting in, and one of them sat in after any dealer last left. */
export class WaitingTables {
  readonly #client: PokerClient;
  /** Oldest call first. This is only a cache of the chain's events. */
  readonly #calling = new Set<bigint>();
  #readUpTo: number | undefined;

  constructor(client: PokerClient) {
    this.#client = client;
  }

  async next(head: BlockHeader): Promise<bigint | undefined> {
    await this.#catchUp(head);
    for (const id of [...this.#calling].slice(0, CHECKS_PER_LOOK)) {
      if (await this.#wantsDealer(id, head)) return id;
      this.#calling.delete(id);
    }
    return undefined;
  }

  async #catchUp(head: BlockHeader): Promise<void> {
    const { contract, dealer, deployed } = this.#client;
    const from = this.#readUpTo === undefined ? head.number - LOOK_BACK_BLOCKS : this.#readUpTo - OVERLAP_BLOCKS;
    const range = { fromBlock: Math.max(from, deployed.blockNumber), toBlock: head.number };
    const [calls, releases] = await Promise.all([
      this.#client.events({ ...range, topics: [contract.getEvent("SatIn").fragment.topicHash] }),
      dealer.events({ ...range, topics: [dealer.contract.getEvent("TableReleased").fragment.topicHash] }),
    ]);
    for (const { name, args } of [...releases, ...calls].sort((a, b) => a.blockNumber - b.blockNumber)) {
      if (name === "SatIn") this.#calling.add(args.tableId);
      else this.#calling.delete(args.tableId);
    }
    this.#readUpTo = head.number;
  }

  async #wantsDealer(id: bigint, head: BlockHeader): Promise<boolean> {
    const { contract, dealer } = this.#client;
    const at = { blockTag: head.number };
    const [count, { service }] = await Promise.all([contract.tableCount(at), dealer.contract.engagementOf(id, at)]);
    if (id > count || service !== 0n) return false;
    const { hand } = await contract.getTable(id, at);
    return phaseOf(hand.phase) === "idle" && seatsIn(hand.sittingIn).length >= 2;
  }
}

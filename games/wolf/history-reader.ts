import { type BaseContract, toBeHex } from "ethers";
import { type BlockHeader, readBlock } from "../common/chain.js";
import type { ContractClient } from "../common/contract-client.js";
import { type BlockRange, blocksAround, type GameEvent } from "../common/events.js";
import { type Hunt, readHunts } from "./history.js";
import { positionOf, type WolfSummary } from "./state.js";

/** A match's events up to `block`, at which it stood in `position`. */
interface History {
  position: string;
  block: BlockHeader;
  events: GameEvent[];
  hunts: Hunt[];
}

/** Reads each match's events once, and only in the blocks that it was played in, however old the chain is. */
export class HistoryReader {
  readonly #client: ContractClient<BaseContract>;
  readonly #known = new Map<bigint, History>();

  constructor(client: ContractClient<BaseContract>) {
    this.#client = client;
  }

  async huntsOf(match: WolfSummary): Promise<Hunt[]> {
    const { id, field, players, block } = match;
    if (!players[1]) return readHunts(field, []);
    const position = positionOf(match);
    const known = this.#known.get(id);
    if (known?.position === position) return known.hunts;

    const earlier = known && (await this.#leadsTo(known.block, block)) ? known : undefined;
    const range = await this.#blocksOf(match, earlier?.block);
    const later = await this.#client.events({ ...range, topics: [null, toBeHex(id, 32)] });
    const events = [...(earlier?.events ?? []), ...later];
    const hunts = readHunts(field, events);
    this.#known.set(id, { position, block, events, hunts });
    return hunts;
  }

  /** False after a reorg. */
  async #leadsTo(earlier: BlockHeader, later: BlockHeader): Promise<boolean> {
    if (earlier.number > later.number) return false;
    return (await readBlock(this.#client.provider, earlier.number))?.hash === earlier.hash;
  }

  /** Found by their times, since on a rollup a contract's `block.number` may be that of the chain below. */
  async #blocksOf({ since, until, block }: WolfSummary, after?: BlockHeader): Promise<BlockRange> {
    const { provider, deployed } = this.#client;
    const range = { fromBlock: after ? after.number + 1 : deployed.blockNumber, toBlock: block.number };
    const [start, end] = await Promise.all([
      after ? range : blocksAround(provider, range, since - 1),
      until < block.timestamp ? blocksAround(provider, range, until) : range,
    ]);
    return { fromBlock: start.fromBlock, toBlock: end.toBlock };
  }
}

import { getBytes } from "ethers";
import type { Duels } from "../../generated/contracts/Duels.js";

/** In the order of `IDuels.Relation`. */
const RELATIONS = ["none", "finished", "unfinished", "invited", "open"] as const;
export type Relation = (typeof RELATIONS)[number];

export interface Page {
  /** The most games to return, newest first. Default: 20. */
  limit?: number | undefined;
  /** Only ids below this: pass the last id of one page to get the next. */
  before?: bigint | undefined;
}

export interface SearchQuery extends Page {
  player: string;
  relations: Relation[];
  block: number;
  confirmedBlock: number;
}

export const DEFAULT_LIMIT = 20;
/** About five million gas a call, which public nodes allow. */
const SPAN = 1000n;

const isSeated = (relation: Relation): boolean => relation === "finished" || relation === "unfinished";
const isFinal = (span: Relation[]): boolean =>
  span.length === Number(SPAN) && span.every((relation) => relation === "none" || relation === "finished");

/** Finds games by what they are to a player. It remembers each span of ids that can no longer change. */
export class DuelSearch {
  readonly #contract: Duels;
  readonly #final = new Map<string, Relation[]>();

  constructor(contract: Duels) {
    this.#contract = contract;
  }

  async find(query: SearchQuery): Promise<bigint[]> {
    const { player, relations, limit = DEFAULT_LIMIT } = query;
    const at = { blockTag: query.block };
    const [count, seats] = await Promise.all([this.#contract.gameCount(at), this.#contract.nonceOf(player, at)]);
    // Each seat spends a nonce, so a search for a player's own games can stop at their first.
    let seatsLeft = relations.every(isSeated) ? Number(seats) : Number.POSITIVE_INFINITY;
    let newest = query.before !== undefined && query.before <= count ? query.before - 1n : count;
    const found: bigint[] = [];
    while (newest > 0n && found.length < limit && seatsLeft > 0) {
      const from = newest - ((newest - 1n) % SPAN);
      const span = await this.#span(from, query);
      for (let index = Number(newest - from); index >= 0 && found.length < limit; index--) {
        if (relations.includes(span[index] as Relation)) found.push(from + BigInt(index));
      }
      seatsLeft -= span.filter(isSeated).length;
      newest = from - 1n;
    }
    return found;
  }

  async #span(from: bigint, { player, block, confirmedBlock }: SearchQuery): Promise<Relation[]> {
    const key = `${player}/${from}`;
    const known = this.#final.get(key);
    if (known) return known;
    const read = async (blockTag: number): Promise<Relation[]> => {
      const bytes = getBytes(await this.#contract.relationsOf(player, from, SPAN, { blockTag }));
      return Array.from(bytes, (byte) => RELATIONS[byte] as Relation);
    };
    const span = await read(block);
    if (isFinal(span) && (confirmedBlock === block || isFinal(await read(confirmedBlock)))) this.#final.set(key, span);
    return span;
  }
}

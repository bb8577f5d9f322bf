import { getBytes } from "ethers";
import type { Duels } from "../../generated/contracts/Duels.js";

/** As in `IDuels.Relation`. The first two are for good. */
const [NONE, FINISHED, UNFINISHED, INVITED, OPEN] = [0, 1, 2, 3, 4];
const RELATIONS = { seated: [FINISHED, UNFINISHED], unfinished: [UNFINISHED], invited: [INVITED], open: [OPEN] };
export type Sought = keyof typeof RELATIONS;

export interface Page {
  /** The most games to return, newest first. Default: 20. */
  limit?: number | undefined;
  /** Only ids below this: pass the last id of one page to get the next. */
  before?: bigint | undefined;
}

export interface SearchQuery extends Page {
  player: string;
  sought: Sought;
  block: number;
}

/** Where a search may stop: at this id, or once it has passed `total` games of the kind that it seeks. */
interface Bounds {
  oldest: number;
  total: number;
}

export const DEFAULT_LIMIT = 20;
/** Most searches end among the newest games, so those are read first, and never remembered: a reorg may change them. */
const NEWEST = 100;
/** About six million gas a call, which public nodes allow. */
const SPAN = 2000;

/** Finds games by what they are to a player, newest first. It reads again only those that could have changed. */
export class DuelSearch {
  readonly #contract: Duels;
  /** By player and span: the relations that the span starts with and that are for good. */
  readonly #settled = new Map<string, number[]>();

  constructor(contract: Duels) {
    this.#contract = contract;
  }

  async find(query: SearchQuery): Promise<bigint[]> {
    const [count, bounds] = await Promise.all([
      this.#contract.gameCount({ blockTag: query.block }),
      this.#bounds(query),
    ]);
    const found = await this.#scan(query, Number(count), bounds);
    if (query.sought !== "unfinished" || found.length === bounds.total) return found;
    // A reorg has reopened a game that was remembered as finished, and a player who missed it would forfeit.
    this.#settled.clear();
    return this.#scan(query, Number(count), bounds);
  }

  async #bounds({ player, sought, block: blockTag }: SearchQuery): Promise<Bounds> {
    if (sought === "open" || sought === "invited") {
      return { oldest: Number(await this.#contract.lastLapsed({ blockTag })) + 1, total: Number.POSITIVE_INFINITY };
    }
    const { seats, wins, losses, draws, refunds } = await this.#contract.recordOf(player, { blockTag });
    return { oldest: 1, total: Number(sought === "seated" ? seats : seats - wins - losses - draws - refunds) };
  }

  async #scan(query: SearchQuery, count: number, { oldest, total }: Bounds): Promise<bigint[]> {
    const { sought, before, limit = DEFAULT_LIMIT } = query;
    const wanted = Math.min(limit, total);
    const firstNew = Math.max(count - NEWEST, 0) + 1;
    const found: bigint[] = [];
    for (let to = Math.min(count, Number(before ?? count + 1) - 1); to >= oldest && found.length < wanted; ) {
      const from = to >= firstNew ? firstNew : to - ((to - 1) % SPAN);
      const relations = await (to >= firstNew ? this.#read(query, from, to) : this.#readSpan(query, from, to));
      for (; to >= from && found.length < wanted; to--) {
        if (RELATIONS[sought].includes(relations[to - from] as number)) found.push(BigInt(to));
      }
    }
    return found;
  }

  async #readSpan(query: SearchQuery, from: number, to: number): Promise<number[]> {
    const key = `${query.player}/${from}`;
    const settled = this.#settled.get(key) ?? [];
    if (from + settled.length > to) return settled;
    const relations = [...settled, ...(await this.#read(query, from + settled.length, to))];
    const firstLive = relations.findIndex((relation) => relation !== NONE && relation !== FINISHED);
    this.#settled.set(key, firstLive < 0 ? relations : relations.slice(0, firstLive));
    return relations;
  }

  async #read({ player, block: blockTag }: SearchQuery, from: number, to: number): Promise<number[]> {
    return [...getBytes(await this.#contract.relationsOf(player, from, to - from + 1, { blockTag }))];
  }
}

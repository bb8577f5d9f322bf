import { getBytes } from "ethers";
import type { Duels } from "../../generated/contracts/Duels.js";
import type { BlockHeader } from "./chain.js";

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
  block: BlockHeader;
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
  /** By player and span: its relations when they were last read. */
  readonly #spans = new Map<string, number[]>();
  /** What has been asked of the contract at one block. A lobby runs several searches at once over the same games. */
  #asked = { block: "", answers: new Map<string, Promise<unknown>>() };

  constructor(contract: Duels) {
    this.#contract = contract;
  }

  async find(query: SearchQuery): Promise<bigint[]> {
    const [count, bounds] = await Promise.all([
      this.#once(query, "count", (at) => this.#contract.gameCount(at)),
      this.#bounds(query),
    ]);
    const found = await this.#scan(query, Number(count), bounds);
    if (query.sought !== "unfinished" || found.length === bounds.total) return found;
    // A reorg has reopened a game that was remembered as finished, and a player who missed it would forfeit.
    this.#spans.clear();
    return this.#scan(query, Number(count), bounds);
  }

  async #bounds(query: SearchQuery): Promise<Bounds> {
    const { player, sought } = query;
    if (sought === "open" || sought === "invited") {
      const lapsed = await this.#once(query, "lapsed", (at) => this.#contract.lastLapsed(at));
      return { oldest: Number(lapsed) + 1, total: Number.POSITIVE_INFINITY };
    }
    const record = await this.#once(query, player, (at) => this.#contract.recordOf(player, at));
    const { seats, wins, losses, draws, refunds } = record;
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
    const known = this.#spans.get(key) ?? [];
    const stale = Array.from(
      { length: to - from + 1 },
      (_, index) => known[index] !== NONE && known[index] !== FINISHED,
    );
    const [first, last] = [stale.indexOf(true), stale.lastIndexOf(true)];
    if (first < 0) return known;
    const fresh = await this.#read(query, from + first, from + last);
    const relations = [...known.slice(0, first), ...fresh, ...known.slice(last + 1)];
    this.#spans.set(key, relations);
    return relations;
  }

  async #read(query: SearchQuery, from: number, to: number): Promise<number[]> {
    const page = [query.player, from, to - from + 1] as const;
    return [...getBytes(await this.#once(query, page.join(), (at) => this.#contract.relationsOf(...page, at)))];
  }

  #once<T>({ block }: SearchQuery, key: string, call: (at: { blockTag: number }) => Promise<T>): Promise<T> {
    if (this.#asked.block !== block.hash) this.#asked = { block: block.hash, answers: new Map() };
    const { answers } = this.#asked;
    const answer = (answers.get(key) as Promise<T> | undefined) ?? call({ blockTag: block.number });
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  }
}

import type { RockPaperScissors } from "../../generated/contracts/RockPaperScissors.js";
import { DEFAULT_LIMIT } from "../common/duel-search.js";
import { decodeUsername } from "./state.js";

/** About four million gas a call, which public nodes allow. */
const PAGE = 500;

const fold = (text: string): string => text.normalize("NFKC").toLowerCase();

/** Everyone's username. The first search reads them all, and a later one only those chosen since. */
export class UsernameIndex {
  readonly #contract: RockPaperScissors;
  readonly #names = new Map<string, string>();
  #confirmedNamings = 0;

  constructor(contract: RockPaperScissors) {
    this.#contract = contract;
  }

  /** The players whose names hold `text`, in any case. Exact matches come first. */
  async find(text: string, block: number, confirmedBlock: number): Promise<string[]> {
    const countAt = async (blockTag: number): Promise<number> => Number(await this.#contract.namingCount({ blockTag }));
    const [count, confirmed] = await Promise.all([countAt(block), countAt(confirmedBlock)]);
    for (let from = this.#confirmedNamings; from < count; from += PAGE) {
      for (const [player, username] of await this.#contract.namings(from, PAGE, { blockTag: block })) {
        this.#names.set(player, fold(decodeUsername(username)));
      }
    }
    this.#confirmedNamings = confirmed;

    const sought = fold(text);
    const found = [...this.#names].filter(([, username]) => username.includes(sought));
    found.sort(([, a], [, b]) => a.length - b.length);
    return found.slice(0, DEFAULT_LIMIT).map(([player]) => player);
  }
}

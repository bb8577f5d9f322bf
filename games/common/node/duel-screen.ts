import type { BaseContract } from "ethers";
import type { Duel } from "../duel.js";
import type { DuelClient, FinishOptions } from "../duel-client.js";

/** Resolves to the game that the player now sits in, if any. */
export type Start = () => Promise<bigint | undefined>;

export interface MenuEntry {
  /** The option that asks for it with no menu. */
  flag?: string;
  label: string;
  start: Start;
}

/** One game's part of a terminal session. Whatever sits down asks the player for what the flags leave open. */
export interface DuelScreen<Summary extends Duel> {
  /** As in `sheepskin play <name>`. */
  name: string;
  client: DuelClient<BaseContract, Summary>;
  create(invited?: string): Promise<bigint>;
  join(game: Summary): Promise<void>;
  playAgain(id: bigint): Promise<bigint>;
  /** Plays a game out, and tells it as it goes. */
  finish(id: bigint, options: FinishOptions<Duel>): Promise<Summary>;
  /** One line, for a list. */
  describe(game: Summary): string;
  /** What `--json` prints of a game, beside what all games have. */
  result(game: Summary): object;
  extras?: MenuEntry[];
}

export const shortAddress = (address: string): string => `${address.slice(0, 6)}…${address.slice(-4)}`;

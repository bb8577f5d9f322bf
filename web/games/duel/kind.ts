import type { BaseContract } from "ethers";
import type { Duel, DuelClient } from "../../../games/index.js";
import { capitalized } from "../../components/words.js";

/** What the shared parts of the two-player pages need to know of a game. */
export interface DuelKind {
  path: string;
  /** What one of them is called, and several. */
  noun: string;
  plural: string;
}

export type AnyDuelClient<Summary extends Duel = Duel> = DuelClient<BaseContract, Summary> & {
  advance(id: bigint): Promise<boolean>;
};

export const hrefOf = ({ path }: DuelKind, id: bigint): string => `/${path}/${id}`;

export const titleOf = ({ noun }: DuelKind, id: bigint): string => `${capitalized(noun)} ${id}`;

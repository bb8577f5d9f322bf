import { getBytes } from "ethers";
import type { IRockPaperScissors } from "../../generated/contracts/RockPaperScissors.js";
import type { BlockHeader } from "../common/chain.js";
import { type BySeat, type Duel, type PlayerRecord, readDuel } from "../common/duel.js";
import { type Move, moveOf } from "./rules.js";

export interface RpsSummary extends Duel {
  /** Empty for none. Anyone can take any name, and it may hold any character: show it as text, beside the address. */
  usernames: BySeat<string>;
  commitments: BySeat<bigint>;
  /** The moves that have been revealed. */
  moves: BySeat<Move | undefined>;
  /** The game was won because the loser did not reveal in time. */
  forfeited: boolean;
  /** The viewer has yet to reveal, and still can. */
  mustReveal: boolean;
}

export interface RpsGame extends RpsSummary {
  /** The viewer's own move, from the secret store until it is revealed. */
  myMove: Move | undefined;
  /** The viewer needs a secret that this store does not hold. */
  secretMissing: boolean;
}

export interface RpsPlayer extends PlayerRecord {
  address: string;
  username: string;
}

/** The contract takes any bytes, so what is not UTF-8 becomes U+FFFD. */
export function decodeUsername(bytes: string): string {
  return new TextDecoder().decode(getBytes(bytes));
}

export function readRpsSummary(
  id: bigint,
  { duel, commitments, usernames }: IRockPaperScissors.GameDetailsStructOutput,
  viewer: string,
  block: BlockHeader,
): RpsSummary {
  const game = readDuel(id, duel, viewer, block);
  const revealed = (mark: bigint): Move | undefined => (mark === 0n ? undefined : moveOf(mark));
  const moves: RpsSummary["moves"] = [revealed(duel.firstMark), revealed(duel.secondMark)];
  return {
    ...game,
    usernames: [decodeUsername(usernames[0]), game.players[1] ? decodeUsername(usernames[1]) : ""],
    commitments: [commitments[0], commitments[1]],
    moves,
    forfeited: game.status === "won" && moves.includes(undefined),
    mustReveal: game.status === "playing" && !game.canClaim && game.seat !== undefined && !moves[game.seat],
  };
}

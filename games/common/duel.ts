// A game between two players for equal stakes, as contracts/common/Duels.sol keeps it.
import { ZeroAddress } from "ethers";
import type { IDuels, Players } from "../../generated/contracts/RockPaperScissors.js";
import { InputError } from "../../prover/errors.js";
import { formatAmount } from "./amounts.js";
import type { BlockHeader } from "./chain.js";
import type { ErrorSentences } from "./chain-errors.js";

/** 0 is the creator's, and 1 the joiner's. */
export type Seat = 0 | 1;
export type BySeat<T> = [T, T];

/** `abandoned`: both players fell silent. `cancelled`: nobody joined. Both refund the stakes, as `drawn` does. */
export type DuelStatus = "waiting" | "playing" | "won" | "drawn" | "abandoned" | "cancelled";

/** A game as one account sees it, at one block. */
export interface Duel {
  id: bigint;
  status: DuelStatus;
  over: boolean;
  /** What each player bets, in wei. */
  stake: bigint;
  players: [string, string | undefined];
  /** The only address that may join a waiting game. */
  invited: string | undefined;
  winner: Seat | undefined;
  /** The viewer's seat and, from it, their opponent and how the game ended for them. */
  seat: Seat | undefined;
  opponent: string | undefined;
  outcome: "win" | "loss" | "draw" | undefined;
  /** When it was created or, once it has two players, when play began. */
  since: number;
  /** The last second for a move or, in a waiting game, for a join. A game that is over has none. */
  deadline: number | undefined;
  secondsLeft: number | undefined;
  canJoin: boolean;
  canCancel: boolean;
  /** The deadline has passed, so `claimTimeout` is all that is left to do. */
  canClaim: boolean;
  block: BlockHeader;
}

const STATUSES = [undefined, "waiting", "playing", "won", "won", "drawn", "abandoned", "cancelled"] as const;
const FIRST_WON = 3n;

export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export function readDuel(id: bigint, duel: IDuels.DuelDetailsStructOutput, viewer: string, block: BlockHeader): Duel {
  const status = STATUSES[Number(duel.status)] as DuelStatus;
  const waiting = status === "waiting";
  const over = !waiting && status !== "playing";
  const joined = !waiting && status !== "cancelled";
  const players: Duel["players"] = [duel.first, joined ? duel.second : undefined];
  const invited = waiting && duel.second !== ZeroAddress ? duel.second : undefined;
  const seat = ([0, 1] as const).find((index) => players[index] === viewer);
  const winner = status === "won" ? (duel.status === FIRST_WON ? 0 : 1) : undefined;
  const decided = winner === undefined ? undefined : winner === seat ? "win" : "loss";
  const deadline = over ? undefined : Number(duel.deadline);
  const canClaim = deadline !== undefined && block.timestamp > deadline;
  return {
    id,
    status,
    over,
    stake: duel.stake,
    players,
    invited,
    winner,
    seat,
    opponent: seat === undefined ? undefined : players[otherSeat(seat)],
    outcome: seat === undefined ? undefined : status === "drawn" ? "draw" : decided,
    since: Number(duel.since),
    deadline,
    secondsLeft: deadline === undefined ? undefined : Math.max(deadline - block.timestamp, 0),
    canJoin: waiting && !canClaim && seat === undefined && (invited ?? viewer) === viewer,
    canCancel: waiting && seat === 0,
    canClaim,
    block,
  };
}

/** A player's tally in one kind of game. */
export interface PlayerRecord {
  wins: number;
  losses: number;
  draws: number;
  /** Stakes won less stakes lost, in wei. */
  netWinnings: bigint;
}

export function readRecord({ wins, losses, draws, netWinnings }: Players.RecordStructOutput): PlayerRecord {
  return { wins: Number(wins), losses: Number(losses), draws: Number(draws), netWinnings };
}

/** Reads `12` or `#12`. */
export function parseGameId(text: string): bigint {
  const digits = /^#?(\d{1,20})$/.exec(text.trim())?.[1];
  if (!digits) throw new InputError("A game's id is a whole number, such as 12.");
  return BigInt(digits);
}

export const DUEL_ERRORS: ErrorSentences = {
  NoSuchGame: ({ id }) => `There is no game ${id}.`,
  NotWaiting: ({ id }) => `Game ${id} is no longer waiting for a player.`,
  NotPlaying: ({ id }) => `Game ${id} is not being played.`,
  NotInvited: ({ id, invited }) => `Game ${id} is kept for ${invited}.`,
  OwnGame: () => "You cannot play against yourself.",
  NotCreator: ({ id }) => `Only the player who created game ${id} can cancel it.`,
  NotAPlayer: ({ id }) => `You have no seat in game ${id}.`,
  StakeNotMatched: ({ sent, stake }) => `The stake is ${formatAmount(stake)}, but you sent ${formatAmount(sent)}.`,
  BadExpiry: () => "A game must expire within a week, by the chain's clock, and not in the past.",
};

import type { HuntingTheWolf } from "../../generated/contracts/HuntingTheWolf.js";
import type { BlockHeader } from "../common/chain.js";
import { type BySeat, type Duel, otherSeat, readDuel, type Seat } from "../common/duel.js";
import { type FieldSetup, unshuffledBoard } from "./field.js";
import type { Hunt } from "./history.js";
import { type Board, unpackBoard } from "./rules.js";

export type Role = "wolf" | "shepherd";

/** What a game waits for. `open` and `answer` need no choice, so `advance` sends them. */
export type WolfTurn = "open" | "answer" | "kill" | "shoot";

export interface WolfSummary extends Duel {
  field: FieldSetup;
  /** The seat that is the wolf in the first game, and the one that is the wolf now. */
  firstWolf: Seat;
  wolfSeat: Seat;
  /** Which game of the two is being played. */
  game: 0 | 1;
  /** From 1. It is 0 until the game's first shuffle. */
  round: number;
  board: Board;
  /** Undefined unless the match is being played. */
  turn: WolfTurn | undefined;
  /** The viewer's role in this game, and whether they can move now. */
  role: Role | undefined;
  myTurn: boolean;
  /** The shepherd may pass, except in a round in which the wolf could not kill. */
  mayPass: boolean;
  /** The sheep that has been shot at, until the wolf answers. */
  target: number | undefined;
  /** Each player's score as the shepherd, once that game is over. */
  scores: BySeat<number | undefined>;
  /** The match was won because the loser missed a deadline. */
  forfeited: boolean;
  /** What each player committed to, with the newest link of each game's hash chain. */
  seats: BySeat<{ commitment: bigint; chains: [string, string] }>;
  /** No move was made after this time. */
  until: number;
}

export interface WolfMatch extends WolfSummary {
  /** The games so far, with their rounds. The last is the current one. */
  hunts: Hunt[];
  /** The sheep that could still be the wolf in this game. */
  suspects: number[];
  /** The sheep whose skin the viewer wears when they are the wolf, from the secret store. */
  myWolf: number | undefined;
  /** The sheep that the viewer may kill, or shoot, if that is the move that they are to make. */
  victims: number[];
  targets: number[];
  /** The viewer needs a secret that this store does not hold. */
  secretMissing: boolean;
}

/** By `IHuntingTheWolf.Phase`. */
const TURNS = ["open", "answer", "kill", "shoot", "shoot"] as const;
const FREE_SHOT = 3n;
const PLAYED_OUT = 5n;

export function readWolfSummary(
  id: bigint,
  { duel, hunt, seats }: Awaited<ReturnType<HuntingTheWolf["getMatch"]>>,
  viewer: string,
  block: BlockHeader,
): WolfSummary {
  const match = readDuel(id, duel, viewer, block);
  const field = { rows: Number(hunt.rows), columns: Number(hunt.columns), sheep: Number(hunt.sheep) };
  const game = Number(hunt.game) as 0 | 1;
  const wolfSeat = Number(hunt.wolfSeat) as Seat;
  const turn = match.status === "playing" ? TURNS[Number(hunt.phase)] : undefined;
  const role = match.seat === undefined ? undefined : match.seat === wolfSeat ? "wolf" : "shepherd";
  const toMove: Role = turn === "answer" || turn === "kill" ? "wolf" : "shepherd";
  const playedOut = hunt.phase === PLAYED_OUT;
  const score = (seat: Seat, mark: bigint): number | undefined =>
    playedOut || (game === 1 && seat === wolfSeat) ? Number(mark) : undefined;
  const committed = (seat: Seat): WolfSummary["seats"][Seat] => {
    const { commitment, chains } = seats[seat];
    return { commitment, chains: [chains[0], chains[1]] };
  };
  return {
    ...match,
    field,
    firstWolf: game === 0 ? wolfSeat : otherSeat(wolfSeat),
    wolfSeat,
    game,
    round: Number(hunt.round),
    board: hunt.round === 0n ? unshuffledBoard(field) : unpackBoard(hunt.board, { ...field, corpses: hunt.corpses }),
    turn,
    role,
    myTurn: turn !== undefined && role === toMove && !match.canClaim,
    mayPass: turn === "shoot" && hunt.phase === FREE_SHOT,
    target: Number(hunt.target) || undefined,
    scores: [score(0, duel.firstMark), score(1, duel.secondMark)],
    forfeited: match.status === "won" && !playedOut,
    seats: [committed(0), committed(1)],
    until: Number(duel.deadline),
  };
}

/** Differs between any two moments of a match, and between two forks of a chain on which it went differently. */
export function positionOf({ status, game, round, turn, target, board, seats }: WolfSummary): string {
  return [status, game, round, turn, target, board, seats.map(({ commitment, chains }) => [commitment, chains])].join();
}

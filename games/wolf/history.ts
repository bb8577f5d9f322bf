// A match's two games, rebuilt from its events, and what the shepherd can deduce from them.
import type { GameEvent } from "../common/events.js";
import { type FieldSetup, unshuffledBoard } from "./field.js";
import { type Board, CORPSE, livingSheep, neighbours, unpackBoard, withCorpse } from "./rules.js";

export interface WolfRound {
  /** As the shuffle left it. */
  board: Board;
  /** Null if the wolf had no neighbour to kill. Undefined until it has moved. */
  victim?: number | null;
  /** Null if the shepherd passed. Undefined until they have moved. */
  target?: number | null;
  /** Whether the shot hit the wolf, once that has been proved. */
  wasWolf?: boolean;
}

/** One game of a match. */
export interface Hunt {
  rounds: WolfRound[];
  /** The field now, or at the game's end. */
  board: Board;
  /** The sheep that could still be the wolf, by all that the shepherd has seen, lowest first. */
  suspects: number[];
  /** The shepherd's score, once the game is over. */
  score?: number;
}

/** Those of `suspects` that could have killed `victim` on this board or, for null, have had nobody in reach. */
export function suspectsAfterKill(suspects: number[], board: Board, victim: number | null): number[] {
  if (victim === null) return suspects.filter((sheep) => neighbours(board, sheep).length === 0);
  const near = neighbours(board, victim);
  return suspects.filter((sheep) => near.includes(sheep));
}

/** The games that have begun. The first counts as begun from the match's creation. */
export function readHunts(field: FieldSetup, events: GameEvent[]): Hunt[] {
  const newHunt = (): Hunt => {
    const board = unshuffledBoard(field);
    return { rounds: [], board, suspects: livingSheep(board) };
  };
  const hunts = [newHunt()];
  for (const { name, args } of events) {
    const hunt = hunts.at(-1) as Hunt;
    const round = hunt.rounds.at(-1);
    if (name === "Shuffled") {
      const living = unpackBoard(args.board, { ...field, corpses: 0n });
      hunt.board = hunt.board.map((cells, row) =>
        cells.map((cell, column) => (cell === CORPSE ? CORPSE : (living[row]?.[column] ?? 0))),
      );
      hunt.rounds.push({ board: hunt.board });
    } else if (name === "WolfKilled" && round) {
      round.victim = Number(args.victim) || null;
      hunt.suspects = suspectsAfterKill(hunt.suspects, hunt.board, round.victim);
      if (round.victim) hunt.board = withCorpse(hunt.board, round.victim);
    } else if (name === "ShepherdMoved" && round) {
      round.target = Number(args.target) || null;
    } else if (name === "WolfAnswered" && round?.target) {
      round.wasWolf = args.wasWolf;
      hunt.suspects = hunt.suspects.filter((sheep) => (sheep === round.target) === round.wasWolf);
      hunt.board = withCorpse(hunt.board, round.target);
    } else if (name === "Scored") {
      hunt.score = Number(args.score);
      if (hunts.length === 1) hunts.push(newHunt());
    }
  }
  return hunts;
}

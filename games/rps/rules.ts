import { InputError, RuleError } from "../../prover/errors.js";

export const MOVES = ["rock", "paper", "scissors"] as const;
export type Move = (typeof MOVES)[number];
export type Outcome = "win" | "loss" | "draw";

/** Reads a move's name in any case. The error does not repeat it, since a misspelt move is still a secret. */
export function parseMove(name: unknown): Move {
  const move = MOVES.find((candidate) => typeof name === "string" && candidate === name.trim().toLowerCase());
  if (!move) throw new InputError('move must be "rock", "paper" or "scissors"', { signal: "move" });
  return move;
}

/** The number that the circuit and the contract use: 1 rock, 2 paper, 3 scissors. */
export function moveValue(move: Move): number {
  return MOVES.indexOf(parseMove(move)) + 1;
}

export function moveOf(value: number | bigint): Move {
  const move = MOVES[Number(value) - 1];
  if (!move) throw new RuleError("a move is 1 (rock), 2 (paper) or 3 (scissors)", { signal: "move" });
  return move;
}

/** How the game ends for the player of `mine`. Each move beats the one before it. */
export function outcome(mine: Move, theirs: Move): Outcome {
  if (mine === theirs) return "draw";
  return (moveValue(theirs) % 3) + 1 === moveValue(mine) ? "win" : "loss";
}

import { type FieldElement, parseFieldElement } from "../../prover/witness/field-element.js";
import { type Commitment, type CommitRequest, commit, readOpening } from "../common/commitment.js";
import { type Board, kill, packBoard, parseBoard, parseSheep, shoot } from "./rules.js";

export interface WolfCommitRequest extends CommitRequest {
  /** The sheep whose skin the wolf wears. */
  wolf: number;
}

interface TurnRequest extends WolfCommitRequest {
  /** The salt of the wolf's commitment. */
  salt: FieldElement;
  board: Board;
}

export interface WolfKillRequest extends TurnRequest {
  /** Null claims that the wolf has no living neighbour. */
  victim: number | null;
}

export interface WolfShotRequest extends TurnRequest {
  target: number;
}

type TurnSignals = { context: string; commitment: string; board: string[]; wolf: string; salt: string };

export interface EncodedWolfKill {
  /** The signals of `wolfKillSheep`. */
  input: TurnSignals & { victim: string };
  killed: number | null;
}

export interface EncodedWolfShot {
  /** The signals of `shepherdKillSheep`. */
  input: TurnSignals & { target: string };
  killed: number;
  wasWolf: boolean;
}

export function commitWolf(request: WolfCommitRequest): Commitment {
  const { context, salt } = readOpening(request);
  return { commitment: commit(context, parseSheep(request.wolf, "wolf"), salt), salt };
}

function readTurn(request: TurnRequest): { board: Board; wolf: number; signals: TurnSignals } {
  const context = parseFieldElement(request.context, "context");
  const salt = parseFieldElement(request.salt, "salt");
  const wolf = parseSheep(request.wolf, "wolf");
  const board = parseBoard(request.board);
  const signals = {
    context: String(context),
    commitment: String(commit(context, wolf, salt)),
    board: packBoard(board).map(String),
    wolf: String(wolf),
    salt: String(salt),
  };
  return { board, wolf, signals };
}

export function encodeWolfKill(request: WolfKillRequest): EncodedWolfKill {
  const { board, wolf, signals } = readTurn(request);
  const victim = request.victim === null ? null : parseSheep(request.victim, "victim");
  kill(board, wolf, victim);
  return { input: { ...signals, victim: String(victim ?? 0) }, killed: victim };
}

export function encodeWolfShot(request: WolfShotRequest): EncodedWolfShot {
  const { board, wolf, signals } = readTurn(request);
  const target = parseSheep(request.target, "target");
  const { wasWolf } = shoot(board, wolf, target);
  return { input: { ...signals, target: String(target) }, killed: target, wasWolf };
}

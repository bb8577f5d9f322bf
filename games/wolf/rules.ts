// Errors name only the victim or the target, which a move makes public anyway.
import { InputError, RuleError } from "../../prover/errors.js";

export const CORPSE = "X";
/** A living sheep's number, a corpse, or 0 for bare ground. */
export type Cell = number | typeof CORPSE;
/** Rows of cells. */
export type Board = Cell[][];

export const MAX_SIDE = 8;
export const MAX_SHEEP = MAX_SIDE * MAX_SIDE;

const CELL_BITS = 7;
const CELLS_PER_WORD = 32;

function isSheep(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= MAX_SHEEP;
}

export function parseSheep(value: unknown, signal: string): number {
  if (!isSheep(value)) throw new InputError(`${signal} must be a sheep's number, from 1 to ${MAX_SHEEP}`, { signal });
  return value;
}

export function parseBoard(rows: unknown): Board {
  const refuse = (signal: string, problem: string): never => {
    throw new InputError(`${signal} ${problem}`, { signal });
  };
  const fits = (line: unknown): line is unknown[] => Array.isArray(line) && line.length >= 1 && line.length <= MAX_SIDE;
  if (!fits(rows)) return refuse("board", `must be an array of 1 to ${MAX_SIDE} rows`);

  const seen = new Set<number>();
  return Array.from(rows, (cells, row) => {
    if (!fits(cells)) return refuse(`board[${row}]`, `must be an array of 1 to ${MAX_SIDE} cells`);
    const { length } = rows[0] as unknown[];
    if (cells.length !== length) refuse(`board[${row}]`, `has ${cells.length} cells, but board[0] has ${length}`);
    return Array.from(cells, (cell, column): Cell => {
      const signal = `board[${row}][${column}]`;
      if (cell === CORPSE || cell === "x") return CORPSE;
      if (cell === 0) return 0;
      if (!isSheep(cell)) {
        return refuse(signal, `must be a sheep's number from 1 to ${MAX_SHEEP}, "X" for a corpse or 0 for bare ground`);
      }
      if (seen.has(cell)) refuse(signal, `holds sheep ${cell}, which is already on the board`);
      seen.add(cell);
      return cell;
    });
  });
}

/** In reading order. */
export function livingSheep(board: Board): number[] {
  return board.flat().filter(isSheep);
}

/** The living sheep in the eight cells around `sheep`; none if it is not on the board. Nothing wraps around an edge. */
export function neighbours(board: Board, sheep: number): number[] {
  const row = board.findIndex((cells) => cells.includes(sheep));
  const column = board[row]?.indexOf(sheep);
  if (column === undefined) return [];
  const around = <T>(line: T[], index: number): T[] => line.slice(Math.max(index - 1, 0), index + 2);
  return livingSheep(around(board, row).map((cells) => around(cells, column))).filter((other) => other !== sheep);
}

export function withCorpse(board: Board, sheep: number): Board {
  return board.map((cells) => cells.map((cell) => (cell === sheep ? CORPSE : cell)));
}

function requireAlive(board: Board, sheep: number, signal: string): void {
  if (!livingSheep(board).includes(sheep)) throw new RuleError(`sheep ${sheep} is not alive on this board`, { signal });
}

/** The board after the wolf's turn. A null victim claims that the wolf has no living neighbour. */
export function kill(board: Board, wolf: number, victim: number | null): Board {
  if (!livingSheep(board).includes(wolf))
    throw new RuleError("the wolf is not alive on this board", { signal: "wolf" });
  const inReach = neighbours(board, wolf);
  const details = { signal: "victim" };
  if (victim === null) {
    if (inReach.length > 0) throw new RuleError("the wolf has a living neighbour, so it must kill", details);
    return board;
  }
  requireAlive(board, victim, "victim");
  if (victim === wolf) throw new RuleError("the wolf cannot kill itself", details);
  if (!inReach.includes(victim)) throw new RuleError(`sheep ${victim} is not next to the wolf`, details);
  return withCorpse(board, victim);
}

export function shoot(board: Board, wolf: number, target: number): { board: Board; wasWolf: boolean } {
  requireAlive(board, target, "target");
  return { board: withCorpse(board, target), wasWolf: target === wolf };
}

/** The two public signals of a board. circuits/lib/wolfBoard.circom describes them. */
export function packBoard(board: Board): [bigint, bigint] {
  const words: [bigint, bigint] = [0n, 0n];
  board.forEach((cells, row) => {
    cells.forEach((sheep, column) => {
      const cell = MAX_SIDE * row + column;
      if (sheep === CORPSE) return;
      words[cell < CELLS_PER_WORD ? 0 : 1] |= BigInt(sheep) << BigInt(CELL_BITS * (cell % CELLS_PER_WORD));
    });
  });
  return words;
}

/** What the packed words leave out. Bit 8 * row + column of `corpses` is set where one lies. */
export interface Field {
  rows: number;
  columns: number;
  corpses: bigint;
}

export function unpackBoard([low = 0n, high = 0n]: readonly bigint[], { rows, columns, corpses }: Field): Board {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column): Cell => {
      const cell = MAX_SIDE * row + column;
      if ((corpses >> BigInt(cell)) & 1n) return CORPSE;
      const word = cell < CELLS_PER_WORD ? low : high;
      return Number(BigInt.asUintN(CELL_BITS, word >> BigInt(CELL_BITS * (cell % CELLS_PER_WORD))));
    }),
  );
}

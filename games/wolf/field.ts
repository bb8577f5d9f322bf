import { InputError } from "../../prover/errors.js";
import { type Board, MAX_SIDE } from "./rules.js";

export interface FieldSetup {
  rows: number;
  columns: number;
  /** How many sheep, the wolf among them. They are numbered from 1. */
  sheep: number;
}

/** Without `sheep`, every cell has one. */
export function checkField({
  rows,
  columns,
  sheep = rows * columns,
}: Omit<FieldSetup, "sheep"> & { sheep?: number | undefined }): FieldSetup {
  const within = (value: number, least: number, most: number): boolean =>
    Number.isInteger(value) && value >= least && value <= most;
  if (!within(rows, 1, MAX_SIDE) || !within(columns, 1, MAX_SIDE) || rows * columns < 2) {
    throw new InputError(`A field has 1 to ${MAX_SIDE} rows, 1 to ${MAX_SIDE} columns, and at least two cells.`);
  }
  if (!within(sheep, 2, rows * columns)) {
    throw new InputError(`A ${rows}x${columns} field holds 2 to ${rows * columns} sheep.`);
  }
  return { rows, columns, sheep };
}

/** Reads `4x5` as four rows of five, and `4` as a square. */
export function parseFieldSize(text: string): { rows: number; columns: number } {
  const [, rows, columns = rows] = /^(\d+)(?:\s*[x×*]\s*(\d+))?$/i.exec(text.trim()) ?? [];
  if (!rows) throw new InputError("Give the field as rows x columns, such as 4x4.");
  return { rows: Number(rows), columns: Number(columns) };
}

export function checkWolf(wolf: number, { sheep }: FieldSetup): number {
  if (!Number.isInteger(wolf) || wolf < 1 || wolf > sheep) {
    throw new InputError(`The wolf hides as one of the sheep from 1 to ${sheep}.`, { signal: "wolf" });
  }
  return wolf;
}

/** The flock in order, as it stands before a game's first shuffle. */
export function unshuffledBoard({ rows, columns, sheep }: FieldSetup): Board {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => row * columns + column + 1).map((cell) =>
      cell <= sheep ? cell : 0,
    ),
  );
}

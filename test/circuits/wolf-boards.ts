import fc from "fast-check";
import { commit } from "../../games/common/commitment.js";
import { type Board, type Cell, packBoard } from "../../games/wolf/rules.js";

export const OPENING = { context: 7, salt: 9 };

/** The signals that both wolf circuits take, whether or not the rules allow the turn. */
export function turn(board: Board, wolf: number) {
  return { ...OPENING, commitment: commit(OPENING.context, wolf, OPENING.salt), board: packBoard(board), wolf };
}

/** Sheep 1 to rows * columns in a seeded order. About `gaps` in ten are dead or absent, but never all. */
export function seededBoard(rows: number, columns: number, gaps: number): Board {
  const size = rows * columns;
  const sheep = Array.from({ length: size }, (_, index) => index + 1);
  const draws = fc.tuple(
    fc.shuffledSubarray(sheep, { minLength: size }),
    fc.array(fc.nat(9), { minLength: size, maxLength: size }),
  );
  const [order, rolls] = fc.sample(fc.noBias(draws), 1)[0]!;
  const cells = order.map((each, at): Cell => (each === 1 || rolls[at]! >= gaps ? each : at % 3 ? "X" : 0));
  return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
}

/** Undefined where the rules or the circuit refuse the turn. Any other error is the test's own. */
export function unlessRefused<T>(play: () => T): T | undefined {
  try {
    return play();
  } catch (error: any) {
    if (error.code === "broken_rule") return undefined;
    throw error;
  }
}

// The columns of a product of two numbers of nine limbs, before any carry or reduction.
import { LIMBS } from "../limbs.js";
import { times, total } from "./vector-code.js";

/** The expression for a factor's limb. */
export type Factor = (limb: number) => string;

export const COLUMNS = 2 * LIMBS - 1;
const BLOCK = 3;
const THREE = [0, 1, 2];
// biome-ignore format: three pairs
const BLOCK_PAIRS = [[0, 1], [0, 2], [1, 2]] as const;

/** The pairs of limbs that meet in one column of a product of two blocks. */
const meeting = (column: number): [number, number][] =>
  THREE.filter((i) => THREE.includes(column - i)).map((i) => [i, column - i]);

/**
 * Karatsuba's method on three blocks of three limbs takes 54 products in place of 81, since for blocks
 * Xi·Yj + Xj·Yi = Xi·Yi + Xj·Yj + (Xi - Xj)(Yj - Yi). The compiler works out each repeated expression once. Sums may
 * wrap on the way, which does no harm, but no two limbs of one factor may differ by 2^31.
 */
export function productColumn(x: Factor, y: Factor, k: number): string {
  const difference = (factor: Factor, i: number, j: number): string => `i32x4.sub(${factor(i)}, ${factor(j)})`;
  const diagonal = (column: number): string[] => {
    const terms = THREE.flatMap((block) =>
      meeting(column - BLOCK * block).map(([i, j]) => times(x(BLOCK * block + i), y(BLOCK * block + j))),
    );
    return terms.length > 0 ? [total(terms)] : [];
  };
  const crossed = BLOCK_PAIRS.flatMap(([low, high]) =>
    meeting(k - BLOCK * (low + high)).map(([i, j]) =>
      times(difference(x, BLOCK * low + i, BLOCK * high + i), difference(y, BLOCK * high + j, BLOCK * low + j)),
    ),
  );
  return total([...THREE.flatMap((block) => diagonal(k - BLOCK * block)), ...crossed]);
}

/** A square needs only the 45 products on and above its diagonal. */
export function squareColumn(x: Factor, k: number): string {
  const lows = Array.from({ length: LIMBS }, (_, i) => i).filter((i) => i <= k - i && k - i < LIMBS);
  return total(lows.map((i) => times(x(i), 2 * i === k ? x(i) : `i32x4.shl(${x(k - i)}, 1)`)));
}

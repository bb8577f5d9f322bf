// Fq2 is Fq[i] with i² = -1. Karatsuba makes a product of three products and two reductions, and a square of two each.
import {
  fqMulImaginary,
  fqMulReal,
  fqSquareImaginary,
  fqSquareReal,
  fqWideMul,
} from "../../../generated/assembly/fields";
import { LIMBS, PAIR } from "./lanes";
import { releaseFrom, reserve } from "./scratch";

const WIDE: usize = 16 * (2 * LIMBS - 1);

/** a·b - c */
export function fq2MulSub(out: usize, a: usize, b: usize, c: usize): void {
  const products = reserve(2 * WIDE);
  fqWideMul(products, a, b);
  fqWideMul(products + WIDE, a + PAIR, b + PAIR);
  fqMulImaginary(out + PAIR, a, b, c, products);
  fqMulReal(out, c, products);
  releaseFrom(products);
}

/** a² - b - c, where `out` is not `a`. */
export function fq2SquareSubSub(out: usize, a: usize, b: usize, c: usize): void {
  fqSquareReal(out, a, b, c);
  fqSquareImaginary(out + PAIR, a, b, c);
}

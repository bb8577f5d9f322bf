// Writes unrolled Montgomery products in AssemblyScript; as loops they take three times as long.
//
// Each routine works on two independent elements at once, one in each 64-bit SIMD lane, and returns
// (Σ ± x·y) / R + Σ ± z with a single reduction. It goes column by column, adding to each of the first nine the
// multiple of p that clears it:
//
// - Columns 0 to 7 add a multiple of p·μ, where μ = -1/p mod 2^29. That number is -1 mod 2^29, so the quotient digit
//   is the column's own low limb and needs no product.
// - Column 8 adds a multiple of p. Its digit is only fixed mod 2^29, so it takes the value that best cancels Σ z.
//   Results are therefore small whatever was added, and long chains of additions cannot grow.
//
// Bounds. Given limbs in [-4, 2^29 + 4] or all negated, at most two products in a result and |Σ z| < 3.4p, a column holds
// under (18 + 4.5 + 2)·2^58 < 2^63. The result has limbs 0 to 7 in [0, 2^29) and, with e = Σ|x·y| / 169p², lies in
// (-0.51 - e, 0.51 + e + μ/2^29)·p. That last term is 0.15 for Fq and 0.5 for Fr.
import { invert } from "@noble/curves/abstract/modular.js";
import { LIMB_BITS, LIMBS } from "../limbs.js";
import { COLUMNS, type Factor, productColumn, squareColumn } from "./limb-products.js";
import { emitSum, lowWords, namesIn, type Sum, times, total } from "./vector-code.js";

/**
 * Each letter is a parameter: `a` or `a0` is the element at the address `a`, and `a1` is the next. One routine has one
 * result, since V8 spills too much of anything longer.
 */
export interface Formula {
  products?: Record<string, [Sum, Sum]>;
  /** A sum of those products, and of the wide products `w0` and `w1`. */
  result: Sum;
  /** A sum of elements to add to the result. */
  plus?: Sum;
  /** Leaves the result unreduced, as a wide product: seventeen columns of 16 bytes. */
  wide?: boolean;
}

const BASE = 1n << BigInt(LIMB_BITS);
const LAST = LIMBS - 1;
const PAIR_BYTES = 8 * LIMBS;
const limbIndices = Array.from({ length: LIMBS }, (_, index) => index);

/** Limbs in [-2^28, 2^28), which halves what they add to a column. */
function balancedLimbs(value: bigint): bigint[] {
  let rest = value;
  return limbIndices.map(() => {
    const limb = BigInt.asIntN(LIMB_BITS, rest);
    rest = (rest - limb) / BASE;
    return limb;
  });
}

export class MontgomeryWriter {
  readonly #prefix: string;
  readonly #constants: [name: string, words: bigint[]][];

  constructor(prefix: string, modulus: bigint) {
    const mu = BASE - invert(modulus % BASE, BASE);
    const splat = (value: bigint): bigint[] => [value, value, value, value];
    const named = (name: string, limbs: bigint[]): [string, bigint[]][] =>
      limbs.map((limb, index) => [`${name}${index}`, splat(limb)]);
    this.#prefix = prefix;
    this.#constants = [
      ...named("p", balancedLimbs(modulus)),
      ...named("pMu", balancedLimbs((modulus * mu + 1n) / BASE)),
      ["mu", splat(mu)],
      ["mask", splat(BASE - 1n)],
      ["digitPerTopLimb", splat(-(BASE ** BigInt(LIMBS) / modulus))],
      // x86 has no signed 64-bit vector shift. Columns are offset by 2^63, so carries by 2^34, and shifted unsigned.
      ["columnBias", [0n, (1n << 31n) - 4n, 0n, (1n << 31n) - 4n]],
      ["carryBias", [0n, 4n, 0n, 4n]],
    ];
  }

  /** V8 builds a vector literal from general registers at each use; a load is cheaper. */
  constants(): string {
    const words = this.#constants.flatMap(([, values]) => values);
    return `const ${this.#prefix}Constants = memory.data<i32>([${words.join(", ")}], 16);`;
  }

  /** Every element is loaded before the first store, so `out` may be one of them. */
  routine(name: string, { products = {}, result, plus = "", wide }: Formula): string {
    const elements = [...new Set([...Object.values(products).flat(), plus].flatMap(namesIn))].sort();
    const stored = namesIn(result).filter((term) => !(term in products));
    const parameters = ["out", ...new Set([...elements, ...stored].map((operand) => operand.charAt(0)))];
    const factor =
      (sum: Sum): Factor =>
      (i) =>
        emitSum(sum, "i32x4", (element) => `${element}_${i}`);
    const indexOf = (operand: string): number => Number(operand.slice(1));

    const lines = this.#constants.map(
      ([constant], index) => `const ${constant} = v128.load(${this.#prefix}Constants, ${16 * index});`,
    );
    for (const i of limbIndices) {
      for (const element of elements) {
        const offset = indexOf(element) * PAIR_BYTES + 8 * i;
        lines.push(`const ${element}_${i} = v128.load64_zero(${element.charAt(0)}, ${offset});`);
      }
    }
    for (let k = 0; k < COLUMNS; k++) {
      const column = emitSum(result, "i64x2", (term) => {
        if (!products[term]) return `v128.load(w, ${16 * (indexOf(term) * COLUMNS + k)})`;
        const [x, y] = products[term];
        return x === y ? squareColumn(factor(x), k) : productColumn(factor(x), factor(y), k);
      });
      if (wide) lines.push(`v128.store(out, ${column}, ${16 * k});`);
      else lines.push(...reduceColumn(k, column, plus ? factor(plus) : undefined));
    }
    const signature = parameters.map((parameter) => `${parameter}: usize`).join(", ");
    return `export function ${this.#prefix}${name}(${signature}): void {\n  ${lines.join("\n  ")}\n}`;
  }
}

/** Finishes column k: a quotient digit m for the first nine columns, and a limb of the result after them. */
function reduceColumn(k: number, products: string, addend: Factor | undefined): string[] {
  const terms = [products, "columnBias"];
  if (addend && k > LAST) terms.push(`i64x2.extend_low_i32x4_s(${addend(k - LIMBS)})`);
  for (let i = Math.max(0, k - LIMBS); i < Math.min(k, LAST); i++) terms.push(times(`m${i}`, `pMu${k - i - 1}`));
  if (k > LAST) terms.push(times(`m${LAST}`, `p${k - LAST}`));
  // Whatever is ready last is added last: the newest digit's product while there is one, and otherwise the carry.
  terms.splice(k <= LAST ? -1 : terms.length, 0, k === 0 ? "carryBias" : `carry${k - 1}`);

  const column = `column${k}`;
  const lines = [`const ${column} = ${total(terms)};`];
  const carry = (from: string): string => `const carry${k} = i64x2.shr_u(${from}, ${LIMB_BITS});`;
  if (k === LAST) {
    const centred = (digit: string): string => `i32x4.shr_s(i32x4.shl(${digit}, ${32 - LIMB_BITS}), ${32 - LIMB_BITS})`;
    const digit = `i32x4.mul(${lowWords(column)}, mu)`;
    if (addend) lines.push(`const aim = i32x4.mul(${addend(LAST)}, digitPerTopLimb);`);
    const chosen = addend ? `i32x4.add(aim, ${centred(`i32x4.sub(${digit}, aim)`)})` : centred(digit);
    return [...lines, `const m${k} = ${chosen};`, carry(total([column, times(`m${k}`, "p0")]))];
  }
  lines.push(`const m${k} = v128.and(${lowWords(column)}, mask);`, carry(column));
  const store = (limb: number, value: string): string => `v128.store64_lane(out, ${value}, 0, ${8 * limb});`;
  if (k > LAST) lines.push(store(k - LIMBS, `m${k}`));
  if (k === COLUMNS - 1) {
    const top = lowWords(`carry${k}`);
    lines.push(store(LAST, addend ? `i32x4.add(${top}, ${addend(LAST)})` : top));
  }
  return lines;
}

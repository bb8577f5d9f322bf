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
// Bounds. Given limbs of at most 2^29 + 4 in size, at most two products in a result and |Σ z| < 3.4p, a column holds
// under (18 + 4.5 + 2)·2^58 < 2^63. The result has limbs 0 to 7 in [0, 2^29) and, with e = Σ|x·y| / 169p², lies in
// (-0.51 - e, 0.51 + e + μ/2^29)·p. That last term is 0.15 for Fq and 0.5 for Fr.
import { invert } from "@noble/curves/abstract/modular.js";
import { LIMB_BITS, LIMBS } from "../limbs.js";

/** A signed sum of names, such as "a0 - a1". `a1` is the second element at the address `a`; `a` is the first. */
type Sum = string;

export interface Formula {
  products: Record<string, [Sum, Sum]>;
  /** The elements written to `out`: a sum of products, and a sum of elements to add to it. */
  results: [products: Sum, plus?: Sum][];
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

const namesIn = (sum: Sum): string[] => sum.match(/\w+/g) ?? [];

function emitSum(sum: Sum, shape: "i32x4" | "i64x2", term: (name: string) => string): string {
  return [...sum.matchAll(/([+-]?)\s*(\w+)/g)].reduce((total, [, sign, name = ""]) => {
    if (!total) return sign === "-" ? `${shape}.neg(${term(name)})` : term(name);
    return `${shape}.${sign === "-" ? "sub" : "add"}(${total}, ${term(name)})`;
  }, "");
}

const times = (x: string, y: string): string => `i64x2.extmul_low_i32x4_s(${x}, ${y})`;
const total = (terms: string[]): string => terms.reduce((sum, term) => `i64x2.add(${sum}, ${term})`);
const lowWords = (column: string): string => `v128.shuffle<i32>(${column}, ${column}, 0, 2, 0, 2)`;

/** The limb products of column k. A square needs only half of them. */
function productColumn(name: string, isSquare: boolean, k: number): string {
  const terms = limbIndices.flatMap((i) => {
    const j = k - i;
    if (j < (isSquare ? i : 0) || j > LAST) return [];
    return [times(`${name}_x${i}`, isSquare && i === j ? `${name}_x${j}` : `${name}_y${j}`)];
  });
  return total(terms);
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

  /** Every load comes before the first store, so `out` may be one of the inputs. */
  routine(name: string, { products, results }: Formula): string {
    const sums = [...Object.values(products).flat(), ...results.map(([, plus]) => plus ?? "")];
    const elements = [...new Set(sums.flatMap(namesIn))].sort();
    const parameters = ["out", ...new Set(elements.map((element) => element.charAt(0)))];
    const lines = this.#constants.map(
      ([constant], index) => `const ${constant} = v128.load(${this.#prefix}Constants, ${16 * index});`,
    );
    for (const i of limbIndices) {
      for (const element of elements) {
        const offset = Number(element.slice(1)) * PAIR_BYTES + 8 * i;
        lines.push(`const ${element}_${i} = v128.load64_zero(${element.charAt(0)}, ${offset});`);
      }
      const limbOf = (sum: Sum): string => emitSum(sum, "i32x4", (element) => `${element}_${i}`);
      for (const [product, [x, y]] of Object.entries(products)) {
        lines.push(`const ${product}_x${i} = ${limbOf(x)};`);
        lines.push(`const ${product}_y${i} = ${x === y ? `i32x4.shl(${product}_x${i}, 1)` : limbOf(y)};`);
      }
      for (const [index, [, plus]] of results.entries()) {
        if (plus) lines.push(`const r${index}_z${i} = ${limbOf(plus)};`);
      }
    }
    for (let k = 0; k <= 2 * LAST; k++) {
      for (const [product, [x, y]] of Object.entries(products)) {
        lines.push(`const ${product}_${k} = ${productColumn(product, x === y, k)};`);
      }
      for (const [index, [sum, plus]] of results.entries()) {
        const column = emitSum(sum, "i64x2", (product) => `${product}_${k}`);
        lines.push(...reduceColumn(index, k, column, plus !== undefined));
      }
    }
    const signature = parameters.map((parameter) => `${parameter}: usize`).join(", ");
    return `export function ${this.#prefix}${name}(${signature}): void {\n  ${lines.join("\n  ")}\n}`;
  }
}

/** Finishes column k of one result: a quotient digit m for the first nine columns, a limb of the result after. */
function reduceColumn(result: number, k: number, products: string, hasAddend: boolean): string[] {
  const r = `r${result}`;
  const terms = [products, "columnBias"];
  if (hasAddend && k > LAST) terms.push(`i64x2.extend_low_i32x4_s(${r}_z${k - LIMBS})`);
  for (let i = Math.max(0, k - LIMBS); i < Math.min(k, LAST); i++) terms.push(times(`${r}_m${i}`, `pMu${k - i - 1}`));
  if (k > LAST) terms.push(times(`${r}_m${LAST}`, `p${k - LAST}`));
  terms.push(k === 0 ? "carryBias" : `${r}_c${k - 1}`);

  const column = `${r}_t${k}`;
  const lines = [`const ${column} = ${total(terms)};`];
  const carry = (from: string): string => `const ${r}_c${k} = i64x2.shr_u(${from}, ${LIMB_BITS});`;
  if (k === LAST) {
    const centred = (digit: string): string => `i32x4.shr_s(i32x4.shl(${digit}, ${32 - LIMB_BITS}), ${32 - LIMB_BITS})`;
    const digit = `i32x4.mul(${lowWords(column)}, mu)`;
    if (hasAddend) lines.push(`const ${r}_aim = i32x4.mul(${r}_z${LAST}, digitPerTopLimb);`);
    const chosen = hasAddend ? `i32x4.add(${r}_aim, ${centred(`i32x4.sub(${digit}, ${r}_aim)`)})` : centred(digit);
    return [...lines, `const ${r}_m${k} = ${chosen};`, carry(total([column, times(`${r}_m${k}`, "p0")]))];
  }
  lines.push(`const ${r}_m${k} = v128.and(${lowWords(column)}, mask);`, carry(column));
  const store = (limb: number, value: string): string =>
    `v128.store64_lane(out, ${value}, 0, ${result * PAIR_BYTES + 8 * limb});`;
  if (k > LAST) lines.push(store(k - LIMBS, `${r}_m${k}`));
  if (k === 2 * LAST) {
    const top = lowWords(`${r}_c${k}`);
    lines.push(store(LAST, hasAddend ? `i32x4.add(${top}, ${r}_z${LAST})` : top));
  }
  return lines;
}

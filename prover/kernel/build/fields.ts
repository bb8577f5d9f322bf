// The products and constants that the hand-written kernel imports.
import { BASE_MODULUS, Fq, SCALAR_MODULUS } from "../../groth16/bn254.js";
import { CUBE_ROOT_IN_FQ } from "../endomorphism.js";
import { LIMB_BITS, LIMBS, RADIX, ZKEY_RADIX } from "../limbs.js";
import { type Formula, MontgomeryWriter } from "./montgomery.js";

const product: Formula["products"] = { ab: ["a", "b"] };
const square: Formula["products"] = { aa: ["a", "a"] };
// Fq2 is Fq[i] with i² = -1. Karatsuba makes a product of three products, and a square of two.
const product2: Formula["products"] = { re: ["a0", "b0"], im: ["a1", "b1"], all: ["a0 + a1", "b0 + b1"] };
const square2: Formula["products"] = { re: ["a0 + a1", "a0 - a1"], im: ["a0 + a0", "a1"] };

// biome-ignore format: one routine a line
const FQ_FORMULAS: Record<string, Formula> = {
  Mul: { products: product, results: [["ab"]] },
  MulSub: { products: product, results: [["ab", "-c"]] },
  Square: { products: square, results: [["aa"]] },
  SquareSubSub: { products: square, results: [["aa", "-b - c"]] },
  "2Mul": { products: product2, results: [["re - im"], ["all - re - im"]] },
  "2MulSub": { products: product2, results: [["re - im", "-c0"], ["all - re - im", "-c1"]] },
  "2Square": { products: square2, results: [["re"], ["im"]] },
  "2SquareSubSub": { products: square2, results: [["re", "-b0 - c0"], ["im", "-b1 - c1"]] },
  "2Norm": { products: { re: ["a0", "a0"], im: ["a1", "a1"] }, results: [["re + im"]] },
};

const FR_FORMULAS: Record<string, Formula> = {
  Mul: { products: product, results: [["ab"]] },
  MulAdd: { products: product, results: [["ab", "c"]] },
};

const montgomery = (value: bigint): bigint => Fq.create(value * RADIX);
// G1 is y² = x³ + 3. G2 is y² = x³ + 3/(9 + i), and 1/(9 + i) = (9 - i)/82.
const twistB = [Fq.div(27n, 82n), Fq.div(Fq.neg(3n), 82n)];

/** Each is one element, or the two halves of an element of Fq2. */
const CONSTANTS: Record<string, bigint[]> = {
  FQ_MODULUS: [BASE_MODULUS],
  FR_MODULUS: [SCALAR_MODULUS],
  ZERO: [0n, 0n],
  ONE: [montgomery(1n), 0n],
  TO_PLAIN: [1n],
  FROM_ZKEY: [Fq.div(montgomery(RADIX), ZKEY_RADIX)],
  TO_ZKEY: [Fq.create(ZKEY_RADIX)],
  RADIX_CUBED: [Fq.create(RADIX ** 3n)],
  G1_B: [montgomery(3n)],
  G2_B: twistB.map(montgomery),
  G1_3B: [montgomery(9n)],
  G2_3B: twistB.map((half) => montgomery(3n * half)),
  G1_CUBE_ROOT: [montgomery(CUBE_ROOT_IN_FQ)],
  G2_CUBE_ROOT: [montgomery(CUBE_ROOT_IN_FQ ** 2n)],
};

function inBothLanes(value: bigint): bigint[] {
  return Array.from({ length: 2 * LIMBS }, (_, word) =>
    BigInt.asUintN(LIMB_BITS, value >> BigInt(LIMB_BITS * (word >> 1))),
  );
}

function field(prefix: string, modulus: bigint, formulas: Record<string, Formula>): string[] {
  const writer = new MontgomeryWriter(prefix, modulus);
  return [writer.constants(), ...Object.entries(formulas).map(([name, formula]) => writer.routine(name, formula))];
}

export function fieldsSource(): string {
  const words = Array.from({ length: 8 }, (_, word) => BigInt.asUintN(32, SCALAR_MODULUS >> BigInt(32 * word)));
  return [
    `export const FR_MODULUS_BYTES = memory.data<u32>([${words.join(", ")}], 8);`,
    ...Object.entries(CONSTANTS).map(
      ([name, values]) => `export const ${name} = memory.data<i32>([${values.flatMap(inBothLanes).join(", ")}], 16);`,
    ),
    ...field("fq", BASE_MODULUS, FQ_FORMULAS),
    ...field("fr", SCALAR_MODULUS, FR_FORMULAS),
  ].join("\n\n");
}

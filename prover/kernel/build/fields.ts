// The products and constants that the hand-written kernel imports.
import { BASE_MODULUS, Fq, SCALAR_MODULUS } from "../../groth16/bn254.js";
import { CUBE_ROOT_IN_FQ } from "../endomorphism.js";
import { LIMB_BITS, LIMBS, RADIX, ZKEY_RADIX } from "../limbs.js";
import { type Formula, MontgomeryWriter } from "./montgomery.js";
import type { Sum } from "./vector-code.js";

const product: Record<string, [Sum, Sum]> = { ab: ["a", "b"] };
const square: Record<string, [Sum, Sum]> = { aa: ["a", "a"] };

// biome-ignore format: one routine a line
const FQ_FORMULAS: Record<string, Formula> = {
  Mul: { products: product, result: "ab" },
  MulSub: { products: product, result: "ab", plus: "-c" },
  Square: { products: square, result: "aa" },
  SquareSubSub: { products: square, result: "aa", plus: "-b - c" },
  // The parts of assembly/fq2.ts.
  WideMul: { products: product, result: "ab", wide: true },
  MulReal: { result: "w0 - w1", plus: "-c0" },
  MulImaginary: { products: { sums: ["a0 + a1", "b0 + b1"] }, result: "sums - w0 - w1", plus: "-c1" },
  SquareReal: { products: { real: ["a0 + a1", "a0 - a1"] }, result: "real", plus: "-b0 - c0" },
  SquareImaginary: { products: { twice: ["a0 + a0", "a1"] }, result: "twice", plus: "-b1 - c1" },
  Norm: { products: { first: ["a0", "a0"], second: ["a1", "a1"] }, result: "first + second" },
};

const FR_FORMULAS: Record<string, Formula> = {
  Mul: { products: product, result: "ab" },
  MulAdd: { products: product, result: "ab", plus: "c" },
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

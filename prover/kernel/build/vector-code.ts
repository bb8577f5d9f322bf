// Pieces of AssemblyScript SIMD expressions, for the code that writes the field arithmetic.

/** A signed sum of names, such as "a0 - a1". */
export type Sum = string;

export const namesIn = (sum: Sum): string[] => sum.match(/\w+/g) ?? [];

export function emitSum(sum: Sum, shape: "i32x4" | "i64x2", term: (name: string) => string): string {
  return [...sum.matchAll(/([+-]?)\s*(\w+)/g)].reduce((total, [, sign, name = ""]) => {
    if (!total) return sign === "-" ? `${shape}.neg(${term(name)})` : term(name);
    return `${shape}.${sign === "-" ? "sub" : "add"}(${total}, ${term(name)})`;
  }, "");
}

export const times = (x: string, y: string): string => `i64x2.extmul_low_i32x4_s(${x}, ${y})`;
export const total = (terms: string[]): string => terms.reduce((sum, term) => `i64x2.add(${sum}, ${term})`);
export const lowWords = (column: string): string => `v128.shuffle<i32>(${column}, ${column}, 0, 2, 0, 2)`;

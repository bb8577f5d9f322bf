import { SCALAR_MODULUS } from "../../prover/groth16/bn254.js";
import type { Constraint, Term } from "../../prover/groth16/r1cs.js";

/** A witness: the value of each wire. */
export type Values = readonly bigint[];

export function reduce(value: bigint): bigint {
  const rest = value % SCALAR_MODULUS;
  return rest < 0n ? rest + SCALAR_MODULUS : rest;
}

export function sumOf(terms: Term[], values: Values): bigint {
  let sum = 0n;
  for (const { wire, coefficient } of terms) sum += coefficient * (values[wire] as bigint);
  return sum % SCALAR_MODULUS;
}

/** Adds up multiples of sums of wires, and drops the wires that cancel. */
export function combine(...parts: [terms: Term[], factor: bigint][]): Term[] {
  const sums = new Map<number, bigint>();
  for (const [terms, factor] of parts) {
    for (const { wire, coefficient } of terms) sums.set(wire, (sums.get(wire) ?? 0n) + coefficient * factor);
  }
  return [...sums].map(([wire, sum]) => ({ wire, coefficient: reduce(sum) })).filter((term) => term.coefficient !== 0n);
}

/** 0 if the constraint holds. */
export function residualOf([a, b, c]: Constraint, values: Values): bigint {
  return a.length > 0 ? reduce(sumOf(a, values) * sumOf(b, values) - sumOf(c, values)) : reduce(-sumOf(c, values));
}

export function holds(constraint: Constraint, values: Values): boolean {
  return residualOf(constraint, values) === 0n;
}

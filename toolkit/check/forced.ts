// The wires that the inputs force: no second witness can differ in them, so the search leaves them alone.
//
// A constraint is linear in its unforced wires once one factor of its product is forced. It then forces them if there
// is only one, or if they are all bits and no two choices of those give one sum. That settles most sound circuits
// whole, with no run of the witness program.
import { SCALAR_MODULUS } from "../../prover/groth16/bn254.js";
import type { Constraint, Term } from "../../prover/groth16/r1cs.js";
import { combine, sumOf, type Values } from "../forge/constraints.js";
import type { System } from "./system.js";

/** 1 for each wire that is forced. */
export type Forced = Uint8Array;

/** True if each weight exceeds all the smaller ones together, and their sum cannot wrap around r. */
function sumsAreDistinct(terms: Term[]): boolean {
  const weights = terms.map(({ coefficient: c }) => (2n * c < SCALAR_MODULUS ? c : SCALAR_MODULUS - c));
  let total = 0n;
  for (const weight of weights.sort((a, b) => (a < b ? -1 : 1))) {
    if (weight <= total) return false;
    total += weight;
  }
  return total < SCALAR_MODULUS;
}

/** The constraint as a sum over its unforced wires, or nothing if it is not linear in them. */
function openTerms([a, b, c]: Constraint, forced: Forced, values: Values | undefined): Term[] {
  const open = (terms: Term[]): Term[] => terms.filter(({ wire }) => !forced[wire]);
  const [openA, openB] = [open(a), open(b)];
  if (openA.length === 0 && openB.length === 0) return open(c).filter(({ coefficient }) => coefficient !== 0n);
  if (!values || (openA.length > 0 && openB.length > 0)) return [];
  return combine([openA, sumOf(b, values)], [openB, sumOf(a, values)], [open(c), -1n]);
}

function spread(system: System, forced: Forced, values?: Values): Forced {
  const { constraints } = system;
  /** For each linear constraint, how many of its wires are neither forced nor bits. Two are too many to look at it. */
  const blockers = Int32Array.from(constraints, ([a, , c]) =>
    a.length > 0 ? 0 : c.reduce((count, { wire }) => count + (forced[wire] || system.isBit(wire) ? 0 : 1), 0),
  );
  const waiting = new Uint8Array(constraints.length).fill(1);
  const queue = [...constraints.keys()];
  // The loop also reaches the constraints that it adds.
  for (const index of queue) {
    waiting[index] = 0;
    if ((blockers[index] as number) > 1) continue;
    const terms = openTerms(system.at(index), forced, values);
    if (terms.length > 1 && !(terms.every(({ wire }) => system.isBit(wire)) && sumsAreDistinct(terms))) continue;
    for (const { wire } of terms) {
      forced[wire] = 1;
      for (const use of system.usesOf(wire)) {
        if (!system.isBit(wire)) (blockers[use] as number)--;
        if (waiting[use] || use === index) continue;
        waiting[use] = 1;
        queue.push(use);
      }
    }
  }
  return forced;
}

/** What is forced whatever the input. */
export function alwaysForced(system: System): Forced {
  return spread(
    system,
    Uint8Array.from({ length: system.wires }, (_, wire) => Number(system.isFixed(wire))),
  );
}

/** What is forced for the input of one valid witness, where it is known which factors are 0. */
export function forcedAt(system: System, always: Forced, values: Values): Forced {
  return spread(system, always.slice(), values);
}

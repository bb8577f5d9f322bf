// The directions in which a witness can move, to first order, with its inputs fixed: the null space of the Jacobian.
//
// A constraint (a·w)(b·w) = c·w has the gradient (b·w) a + (a·w) b - c. Eliminating over all wires would be cubic, but a
// circuit is nearly triangular: a row with one unknown wire settles it, which settles others. Only when that stalls does
// a hint become a parameter. Rows that settle nothing are equations among the parameters, and those alone are eliminated.
import { invert } from "@noble/curves/abstract/modular.js";
import { SCALAR_MODULUS } from "../../prover/groth16/bn254.js";
import type { Constraint, Term } from "../../prover/groth16/r1cs.js";
import { combine, reduce, sumOf, type Values } from "../forge/constraints.js";
import type { Forced } from "./forced.js";
import type { System } from "./system.js";

/** Non-zero entries by wire. */
export type Vector = Map<number, bigint>;

export interface Direction {
  /** The hint that moves by 1. */
  lead: number;
  /** How far each hint and output moves with it. */
  moves: Vector;
}

/** Multiplications, of which a sound circuit needs next to none. */
const MAX_WORK = 5_000_000;
const STILL: Vector = new Map();

export const inverse = (value: bigint): bigint => invert(value, SCALAR_MODULUS);

function gradientOf([a, b, c]: Constraint, values: Values): Term[] {
  return a.length === 0 ? c : combine([a, sumOf(b, values)], [b, sumOf(a, values)], [c, -1n]);
}

class NullSpace {
  work = 0;
  /** Each wire's move in terms of the parameters. */
  readonly #moves: (Vector | undefined)[];
  readonly #parameters: number[] = [];
  /** Each parameter that the equations settle, in terms of parameters that were not yet settled. */
  readonly #pivots = new Map<number, Vector>();
  readonly #system: System;
  readonly #rows: Term[][];
  readonly #unknowns: Int32Array;
  readonly #ready: number[] = [];

  constructor(system: System, values: Values, forced: Forced) {
    this.#system = system;
    this.#moves = Array.from({ length: system.wires }, (_, wire) => (forced[wire] ? STILL : undefined));
    const isOpen = (terms: Term[]): boolean => terms.some(({ wire }) => !forced[wire]);
    this.#rows = system.constraints.map((constraint) =>
      constraint.some(isOpen) ? gradientOf(constraint, values) : [],
    );
    this.#unknowns = Int32Array.from(this.#rows, (row) =>
      row.reduce((n, { wire }) => n + (this.#moves[wire] ? 0 : 1), 0),
    );
    for (const [row, count] of this.#unknowns.entries()) if (count === 1) this.#ready.push(row);
    this.#propagate();
  }

  /** Makes the wire a parameter, unless the rows have settled it. */
  release(wire: number): void {
    if (this.#moves[wire]) return;
    this.#parameters.push(wire);
    this.#settle(wire, new Map([[wire, 1n]]));
    this.#propagate();
  }

  directions(watched: number[]): Direction[] {
    // Later pivots never use earlier ones, so going backwards leaves only free parameters.
    for (const [, vector] of [...this.#pivots].reverse()) this.#substitute(vector);
    const free = this.#parameters.filter((wire) => !this.#pivots.has(wire));
    const byLead = new Map(free.map((lead): [number, Vector] => [lead, new Map()]));
    for (const wire of watched) {
      for (const [lead, amount] of this.#substitute(new Map(this.#moves[wire]))) byLead.get(lead)?.set(wire, amount);
    }
    return [...byLead].map(([lead, moves]) => ({ lead, moves }));
  }

  #settle(wire: number, move: Vector, by?: number): void {
    this.#moves[wire] = move;
    for (const index of this.#system.usesOf(wire)) {
      const row = this.#rows[index] as Term[];
      const isLinear = row === this.#system.at(index)[2];
      if (!isLinear && !row.some((term) => term.wire === wire)) continue;
      const left = --(this.#unknowns[index] as number);
      if (left === 1) this.#ready.push(index);
      else if (left === 0 && index !== by) this.#addEquation(this.#sum(row));
    }
  }

  #propagate(): void {
    for (let index = this.#ready.pop(); index !== undefined; index = this.#ready.pop()) {
      const row = this.#rows[index] as Term[];
      const unknown = row.find(({ wire }) => !this.#moves[wire]);
      if (unknown) this.#settle(unknown.wire, this.#solve(this.#sum(row), unknown.coefficient), index);
    }
  }

  /** The x of `coefficient * x + rest = 0`. */
  #solve(rest: Vector, coefficient: bigint): Vector {
    return rest.size === 0 ? STILL : this.#addTo(new Map(), rest, -inverse(coefficient));
  }

  #sum(row: Term[]): Vector {
    if (this.#parameters.length === 0) return STILL;
    const sum: Vector = new Map();
    for (const { wire, coefficient } of row) this.#addTo(sum, this.#moves[wire] ?? STILL, coefficient);
    return sum;
  }

  #addEquation(equation: Vector): void {
    if (this.#substitute(equation).size === 0) return;
    // The highest wire is the deepest in a library, so the hints left free tend to be the user's own.
    const pivot = [...equation.keys()].reduce((highest, wire) => Math.max(highest, wire));
    const coefficient = equation.get(pivot) as bigint;
    equation.delete(pivot);
    this.#pivots.set(pivot, this.#solve(equation, coefficient));
  }

  #substitute(vector: Vector): Vector {
    // The loop also reaches the entries that it adds.
    for (const [wire, amount] of vector) {
      const replacement = this.#pivots.get(wire);
      if (replacement && vector.delete(wire)) this.#addTo(vector, replacement, amount);
    }
    return vector;
  }

  #addTo(sum: Vector, vector: Vector, factor: bigint): Vector {
    this.work += vector.size;
    if (this.work > MAX_WORK) return sum;
    for (const [wire, amount] of vector) {
      const total = reduce((sum.get(wire) ?? 0n) + amount * factor);
      if (total === 0n) sum.delete(wire);
      else sum.set(wire, total);
    }
    return sum;
  }
}

/** A basis of the null space at a valid witness, or undefined if so many hints are entangled that it takes too long. */
export function freeDirections(
  system: System,
  values: Values,
  forced: Forced,
  hints: number[],
): Direction[] | undefined {
  const space = new NullSpace(system, values, forced);
  for (const wire of hints) space.release(wire);
  const outputs = Array.from({ length: system.outputs }, (_, index) => index + 1);
  const directions = space.directions([...new Set([...hints, ...outputs])]);
  return space.work > MAX_WORK ? undefined : directions;
}

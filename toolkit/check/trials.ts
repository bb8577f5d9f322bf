import { RuleError } from "../../prover/errors.js";
import { reduce, residualOf, type Values } from "../forge/constraints.js";
import type { Forger, Overrides } from "../forge/forger.js";
import { inverse } from "./null-space.js";
import type { System } from "./system.js";

/** An input, and the valid witness that the circuit's own program gives it. */
export interface Start {
  input: unknown;
  honest: Values;
}

/** A witness that satisfies every constraint, and the hints that were set to make it. */
export interface Solution {
  values: Values;
  overrides: Overrides;
}

const MAX_REPAIRS = 3;
const MAX_NEARBY_HINTS = 4;
const MAX_NEARBY_WIRES = 64;

/** Runs the witness program with some hints replaced, a limited number of times, and judges the results by the R1CS. */
export class Trials {
  /** How many runs have been made. */
  count = 0;
  /** Past this count, every run fails at once. */
  limit = 0;
  readonly #system: System;
  readonly #forger: Forger;
  readonly #hints: Set<number>;

  constructor(system: System, forger: Forger, hints: Set<number>) {
    this.#system = system;
    this.#forger = forger;
    this.#hints = hints;
  }

  get spent(): boolean {
    return this.count >= this.limit;
  }

  run(input: unknown, overrides?: Overrides): Values | undefined {
    if (this.spent) return undefined;
    this.count++;
    try {
      return this.#forger.run(input, overrides);
    } catch (error) {
      if (error instanceof RuleError) return undefined;
      throw error;
    }
  }

  /** A valid witness with these hints. Where they break a constraint, other hints are moved to mend it. */
  solve({ input, honest }: Start, wanted: Overrides): Solution | undefined {
    let overrides = wanted;
    let values = this.run(input, overrides);
    for (let repairs = 0; values; repairs++) {
      const broken = this.#system.findBroken(values, honest);
      if (broken === undefined) return { values, overrides };
      const repaired = repairs < MAX_REPAIRS ? this.#repair(input, { values, overrides }, broken) : undefined;
      if (!repaired) break;
      ({ values, overrides } = repaired);
    }
    return undefined;
  }

  /** If the first constraint that a hint breaks is quadratic in it, the other value that satisfies that constraint. */
  otherRoot({ input, honest }: Start, wire: number): bigint[] {
    const value = honest[wire] as bigint;
    const [up, down] = [1n, -1n].map((step) => this.run(input, new Map([[wire, reduce(value + step)]])));
    const broken = up && this.#system.findBroken(up, honest);
    if (!up || !down || broken === undefined) return [];
    // At a step of t the residual is t (a t + b).
    const [above, below] = [residualOf(this.#system.at(broken), up), residualOf(this.#system.at(broken), down)];
    const twiceA = reduce(above + below);
    return twiceA === 0n ? [] : [value + (below - above) * inverse(twiceA)];
  }

  #repair(input: unknown, faulty: Solution, broken: number): Solution | undefined {
    const constraint = this.#system.at(broken);
    for (const overrides of this.#mendings(input, faulty, broken)) {
      const values = this.run(input, overrides);
      if (values && residualOf(constraint, values) === 0n) return { values, overrides };
    }
    return undefined;
  }

  /** The overrides, each time with one more hint moved so that it may mend the broken constraint. */
  *#mendings(input: unknown, { values, overrides }: Solution, broken: number): Generator<Overrides> {
    const system = this.#system;
    const residual = residualOf(system.at(broken), values);
    const moved = (wire: number, step: bigint): Overrides =>
      new Map(overrides).set(wire, reduce((values[wire] as bigint) + step));
    // Most constraints are linear in any one hint, so one probe gives the value that mends one.
    for (const wire of this.#hintsNear(broken, overrides, { bits: false })) {
      const probe = this.run(input, moved(wire, 1n));
      const slope = probe ? reduce(residualOf(system.at(broken), probe) - residual) : 0n;
      if (slope !== 0n) yield moved(wire, -residual * inverse(slope));
    }
    // One flipped bit may be made up for by another, as in a selector that has exactly one set.
    if (![...overrides.keys()].every((wire) => system.isBit(wire))) return;
    for (const wire of this.#hintsNear(broken, overrides, { bits: true })) {
      yield moved(wire, values[wire] === 0n ? 1n : -1n);
    }
  }

  /** The nearest hints that are bits, or that are not, going from wire to wire through the constraints. */
  #hintsNear(index: number, taken: Overrides, { bits }: { bits: boolean }): number[] {
    const system = this.#system;
    const wiresOf = (at: number): number[] => system.at(at).flatMap((terms) => terms.map(({ wire }) => wire));
    const found: number[] = [];
    const reached = new Set(wiresOf(index));
    // The loop also reaches the wires that it adds.
    for (const wire of reached) {
      if (system.isFixed(wire) || taken.has(wire)) continue;
      if (this.#hints.has(wire)) {
        if (system.isBit(wire) === bits && found.push(wire) === MAX_NEARBY_HINTS) break;
      } else if (reached.size < MAX_NEARBY_WIRES) {
        for (const next of system.usesOf(wire).flatMap(wiresOf)) reached.add(next);
      }
    }
    return found;
  }
}

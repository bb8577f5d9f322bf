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

  /** Most constraints are linear in any one hint, so two runs give the value that mends one. */
  #repair(input: unknown, { values, overrides }: Solution, broken: number): Solution | undefined {
    const constraint = this.#system.at(broken);
    const residual = residualOf(constraint, values);
    for (const wire of this.#hintsNear(broken, overrides)) {
      const movedBy = (step: bigint): Overrides =>
        new Map(overrides).set(wire, reduce((values[wire] as bigint) + step));
      const probe = this.run(input, movedBy(1n));
      const slope = probe ? reduce(residualOf(constraint, probe) - residual) : 0n;
      if (slope === 0n) continue;
      const mended = movedBy(-residual * inverse(slope));
      const result = this.run(input, mended);
      if (result && residualOf(constraint, result) === 0n) return { values: result, overrides: mended };
    }
    return undefined;
  }

  /** The nearest hints that may take any value, going from wire to wire through the constraints. */
  #hintsNear(index: number, taken: Overrides): number[] {
    const system = this.#system;
    const wiresOf = (at: number): number[] => system.at(at).flatMap((terms) => terms.map(({ wire }) => wire));
    const found: number[] = [];
    const reached = new Set(wiresOf(index));
    // The loop also reaches the wires that it adds.
    for (const wire of reached) {
      if (system.isFixed(wire) || taken.has(wire)) continue;
      if (this.#hints.has(wire)) {
        if (!system.isBit(wire) && found.push(wire) === MAX_NEARBY_HINTS) break;
      } else if (reached.size < MAX_NEARBY_WIRES) {
        for (const next of system.usesOf(wire).flatMap(wiresOf)) reached.add(next);
      }
    }
    return found;
  }
}

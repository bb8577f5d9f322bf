import { SheepskinError } from "../../prover/errors.js";
import { type Constraint, readR1cs, readR1csHeader } from "../../prover/groth16/r1cs.js";
import { holds, type Values } from "../forge/constraints.js";

/** Before optimisation. SHA-256 takes about 205,000 for each block, and this many take about 2 GB of memory. */
export const MAX_CONSTRAINTS = 1_000_000;

/** An --O0 R1CS, indexed by wire. Wire 0 is the constant 1; the outputs follow it, then the inputs. */
export class System {
  readonly constraints: Constraint[];
  readonly wires: number;
  readonly outputs: number;
  /** The first wire after the inputs. */
  readonly inputsEnd: number;
  /** For each wire, the constraints that it is in. */
  readonly #uses: number[][];

  constructor(r1cs: Uint8Array) {
    const { constraintCount, wires, outputs, publicInputs, privateInputs } = readR1csHeader(r1cs);
    if (constraintCount > MAX_CONSTRAINTS) {
      throw new SheepskinError(
        "too_large",
        `The circuit has ${constraintCount} constraints before optimisation, and check takes at most ` +
          `${MAX_CONSTRAINTS}. Check its templates one at a time, or with smaller parameters.`,
      );
    }
    this.constraints = readR1cs(r1cs).constraints;
    this.wires = wires;
    this.outputs = outputs;
    this.inputsEnd = 1 + outputs + publicInputs + privateInputs;
    this.#uses = Array.from({ length: wires }, () => []);
    this.constraints.forEach((constraint, index) => {
      for (const terms of constraint) {
        for (const { wire } of terms) if (this.usesOf(wire).at(-1) !== index) this.usesOf(wire).push(index);
      }
    });
  }

  usesOf(wire: number): number[] {
    return this.#uses[wire] as number[];
  }

  at(index: number): Constraint {
    return this.constraints[index] as Constraint;
  }

  isOutput(wire: number): boolean {
    return wire >= 1 && wire <= this.outputs;
  }

  /** The constant and the inputs, which both witnesses share. */
  isFixed(wire: number): boolean {
    return wire < this.inputsEnd && !this.isOutput(wire);
  }

  /** Whether a constraint of its own leaves the wire at most two values, as for a bit. */
  isTwoValued(wire: number): boolean {
    const isAlone = (index: number): boolean =>
      this.at(index).every((terms) => terms.every((term) => term.wire === wire || term.wire === 0));
    return this.usesOf(wire).some(isAlone);
  }

  /** A constraint that `values` break, given `valid` values that break none. */
  findBroken(values: Values, valid: Values): number | undefined {
    const seen = new Uint8Array(this.constraints.length);
    for (let wire = 0; wire < this.wires; wire++) {
      if (values[wire] === valid[wire]) continue;
      for (const index of this.usesOf(wire)) {
        if (!seen[index] && !holds(this.at(index), values)) return index;
        seen[index] = 1;
      }
    }
    return undefined;
  }
}

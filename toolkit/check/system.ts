import { SheepskinError } from "../../prover/errors.js";
import { type Constraint, readR1cs, readR1csHeader, type Term } from "../../prover/groth16/r1cs.js";
import { holds, type Values } from "../forge/constraints.js";

/** Before optimisation. SHA-256 takes about 205,000 for each block, and this many take about 2 GB of memory. */
export const MAX_CONSTRAINTS = 1_000_000;

/** The wire that a constraint holds to 0 or 1, if that is all it does: a quadratic in one wire has no third root. */
function bitOf(constraint: Constraint): number | undefined {
  const isVariable = ({ wire, coefficient }: Term): boolean => wire !== 0 && coefficient !== 0n;
  const wire = constraint[0].find(isVariable)?.wire;
  if (!wire || !constraint[1].some(isVariable)) return undefined;
  if (constraint.some((terms) => terms.some((term) => term.wire !== 0 && term.wire !== wire))) return undefined;
  const alone = constraint.map((terms) => terms.map((term) => ({ ...term, wire: Math.sign(term.wire) }))) as Constraint;
  return holds(alone, [1n, 0n]) && holds(alone, [1n, 1n]) ? wire : undefined;
}

/** An --O0 R1CS, indexed by wire. Wire 0 is the constant 1; the outputs follow it, then the inputs. */
export class System {
  readonly constraints: Constraint[];
  readonly wires: number;
  readonly outputs: number;
  /** The first wire after the inputs. */
  readonly inputsEnd: number;
  /** For each wire, the constraints that it is in. */
  readonly #uses: number[][];
  readonly #bits: Uint8Array;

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
    this.#bits = new Uint8Array(wires);
    this.constraints.forEach((constraint, index) => {
      const bit = bitOf(constraint);
      if (bit) this.#bits[bit] = 1;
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

  isBit(wire: number): boolean {
    return this.#bits[wire] === 1;
  }

  /** Whether a second witness could still differ in an output. */
  leavesAnOutput(forced: Uint8Array): boolean {
    return forced.subarray(1, 1 + this.outputs).includes(0);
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

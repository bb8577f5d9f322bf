import type { Constraint } from "../../prover/groth16/r1cs.js";
import { type CircuitInfo, groupSignals, type SignalValue } from "../../prover/witness/circuit-info.js";
import { holds, type Values } from "../forge/constraints.js";
import type { BrokenStatement, TracedCircuit } from "./traced-circuit.js";

export type Outputs = Record<string, SignalValue<bigint>>;

/** What a witness is judged by. */
export interface Judges {
  info: CircuitInfo;
  traced: TracedCircuit;
  /** The optimised R1CS that keys are made from, and for each of its wires the traced circuit's wire. */
  keyed: { constraints: Constraint[]; wires: number[] };
}

/** A value for every signal of a circuit, which may or may not satisfy it. */
export class Witness {
  readonly outputs: Outputs;
  /** Outputs first, then public inputs. */
  readonly publicSignals: bigint[];
  /** The statements whose constraints it breaks. */
  readonly broken: BrokenStatement[];
  readonly #values: Values;
  readonly #judges: Judges;

  constructor(values: Values, judges: Judges) {
    this.#values = values;
    this.#judges = judges;
    this.publicSignals = values.slice(1, 1 + judges.info.publicSignals.length);
    this.outputs = groupSignals(judges.info.outputs, this.publicSignals);
    this.broken = judges.traced.broken(values);
  }

  /** Any signal, such as `bits[3]` or `hash.out`. */
  signal(name: string): bigint {
    return this.#values[this.#judges.traced.wireOf(name)] as bigint;
  }

  /** Whether it satisfies the optimised R1CS that keys are made from, so that a proof of it would verify. */
  satisfiesR1cs(): boolean {
    const { constraints, wires } = this.#judges.keyed;
    const values = wires.map((wire) => this.#values[wire] as bigint);
    return constraints.every((constraint) => holds(constraint, values));
  }

  /** What it still breaks when this one rule is removed from the circuit. */
  brokenWithout(rule: string): BrokenStatement[] {
    return this.#judges.traced.broken(this.#values, rule);
  }

  /** Whether it satisfies the circuit with only this rule removed. */
  satisfiesWithout(rule: string): boolean {
    return this.brokenWithout(rule).length === 0;
  }
}

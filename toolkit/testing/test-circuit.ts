import { AssertionError } from "node:assert";
import { ELEMENT_BYTES, readElements } from "../../prover/groth16/bn254.js";
import type { ProofResult } from "../../prover/groth16/proof.js";
import { readR1cs } from "../../prover/groth16/r1cs.js";
import { WitnessCalculator } from "../../prover/witness/calculator.js";
import { type CircuitInfo, groupSignals, type SignalValue } from "../../prover/witness/circuit-info.js";
import { withFastRoutines } from "../../prover/witness/fast-program.js";
import type { FieldElement } from "../../prover/witness/field-element.js";
import type { Compilation } from "../build/compile-cached.js";
import type { SourceFile } from "../compile/sources.js";
import { compileForgeable } from "../forge/forger.js";
import { readSignalTable } from "../forge/signal-table.js";
import { Proving, type TestKey } from "./proving.js";
import { type BrokenStatement, TracedCircuit } from "./traced-circuit.js";
import { type Judges, type Outputs, Witness } from "./witness.js";

/** Values by signal name: `{ wasWolf: 0, "bits[2]": 1, "IsZero.inv": 5, row: [0, 1, 0] }`. */
export type SignalOverrides = Record<string, SignalValue<FieldElement>>;

export interface Subject {
  name: string;
  /** A bare template, rather than a main circuit. */
  isTemplate: boolean;
  files: SourceFile[];
  compiled: Compilation;
  cache: string;
  key(): Promise<TestKey>;
}

const MAX_STATEMENTS_SHOWN = 8;

function fail(message: string): never {
  throw new AssertionError({ message, stackStartFn: fail });
}

function list(broken: BrokenStatement[]): string {
  const lines = broken.slice(0, MAX_STATEMENTS_SHOWN).map(({ file, line, text, component, rules }) => {
    const notes = [component && `in ${component}`, ...rules.map((rule) => `"${rule}"`)].filter(Boolean);
    return `\n  ${file}:${line} \`${text}\`${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
  });
  return lines.join("") + (broken.length > lines.length ? `\n  and ${broken.length - lines.length} more` : "");
}

/** A compiled circuit under test. Its expectations throw Node's AssertionError, which every test runner shows. */
export class TestCircuit {
  /** As counted by `sheepskin build`, after optimisation. */
  readonly constraints: number;
  /** The shapes of its inputs and outputs, and the names of its public signals. */
  readonly info: CircuitInfo;
  readonly #subject: Subject;
  readonly #calculator: WitnessCalculator;
  readonly #proving: Proving;
  #judges: Promise<Judges> | undefined;

  constructor(subject: Subject) {
    this.#subject = subject;
    this.info = subject.compiled.info;
    this.constraints = this.info.constraints;
    this.#calculator = new WitnessCalculator(new WebAssembly.Module(withFastRoutines(subject.compiled.wasm)));
    this.#proving = new Proving(subject.key, subject.compiled.wasm, subject.cache);
  }

  /** The outputs by name. Throws InputError for a misshapen input, and RuleError for one that breaks a rule. */
  run(input: object): Outputs {
    const witness = this.#calculator.calculate(input);
    const end = (1 + this.info.publicSignals.length) * ELEMENT_BYTES;
    return groupSignals(this.info.outputs, readElements(witness.subarray(ELEMENT_BYTES, end)));
  }

  expectConstraints(count: number): void {
    if (this.constraints !== count) fail(`${this.#subject.name} has ${this.constraints} constraints, not ${count}`);
  }

  /**
   * The witness that a cheat would make: no `assert` or `===` stops it, `signals` take the values given, and every
   * later signal is worked out from those.
   */
  async forge(input: object, signals: SignalOverrides = {}): Promise<Witness> {
    this.#judges ??= this.#loadJudges();
    const judges = await this.#judges;
    return new Witness(judges.traced.run(input, signals), judges);
  }

  /** Expects the constraints of `rule` to refuse the input. A misshapen input or a failed `assert` does not count. */
  async expectFailure(input: object, rule: string, signals?: SignalOverrides): Promise<Witness> {
    const witness = await this.forge(input, signals);
    if (witness.brokenWithout(rule).length < witness.broken.length) return witness;
    if (witness.broken.length > 0) fail(`The rule "${rule}" holds. The witness breaks:${list(witness.broken)}`);
    return fail(
      `The rule "${rule}" is not enforced: the witness satisfies every constraint. ` +
        "Only ===, <== and ==> make constraints; assert and <-- do not.",
    );
  }

  /**
   * Expects a forgery that only `rule` stops: it satisfies the circuit with that rule removed, and fails the real R1CS.
   * A witness with one wire flipped would fail even an unsound circuit.
   */
  async expectForgeryFails(input: object, rule: string, signals?: SignalOverrides): Promise<Witness> {
    const witness = await this.expectFailure(input, rule, signals);
    const others = witness.brokenWithout(rule);
    if (others.length > 0) fail(`The forgery is incomplete: without "${rule}" it still breaks:${list(others)}`);
    // The optimiser is free to drop a bare template's inputs, since nothing else uses them.
    if (!this.#subject.isTemplate && witness.satisfiesR1cs()) {
      fail(`The forgery breaks "${rule}" only in signals that the optimiser removes, so its proof would verify`);
    }
    return witness;
  }

  /** A project's circuit is proved with the key of `sheepskin build`, and anything else with a throwaway one. */
  prove(input: object): Promise<ProofResult> {
    return this.#proving.prove(input);
  }

  /** What the circuit's Solidity verifier answers, on an EVM in this process. */
  verifyOnEvm(result: ProofResult): Promise<boolean> {
    return this.#proving.verifyOnEvm(result);
  }

  async #loadJudges(): Promise<Judges> {
    const { files, compiled, cache } = this.#subject;
    const traced = new TracedCircuit(await compileForgeable(files, "everything", { cache }));
    const wires = [0];
    for (const { name, wire } of readSignalTable(compiled).signals) if (wire >= 0) wires[wire] = traced.wireOf(name);
    return { info: this.info, traced, keyed: { constraints: readR1cs(compiled.r1cs).constraints, wires } };
  }
}

import { RuleError } from "../../prover/errors.js";
import { WitnessCalculator } from "../../prover/witness/calculator.js";
import { groupSignals, type SignalValue } from "../../prover/witness/circuit-info.js";
import type { CacheOptions } from "../build/cache.js";
import { type CircuitSource, compileSource } from "../compile/circom.js";
import { holds, type Values } from "../forge/constraints.js";
import { compileForgeable, type ForgeableBuild, Forger } from "../forge/forger.js";
import { readSignalTable, type Signal } from "../forge/signal-table.js";
import { alwaysForced, type Forced, forcedAt } from "./forced.js";
import { findHints, type Hint } from "./hints.js";
import { type Finding, Search } from "./search.js";
import { System } from "./system.js";
import { type Start, Trials } from "./trials.js";
import { zeroedInputs } from "./zeroed-inputs.js";

export interface Change {
  name: string;
  honest: bigint;
  second: bigint;
}

/** A signal that the prover chose differently, and the statement that assigns or declares it. */
export interface FreeSignal extends Change {
  file?: string;
  line?: number;
  text?: string;
}

/** A second witness that satisfies every constraint, with the same input as the honest one and other outputs. */
export interface Fault {
  /** The input given, or that input with some values at 0. */
  input: Record<string, SignalValue<bigint>>;
  zeroed: boolean;
  free: FreeSignal[];
  outputs: Change[];
  /** Every signal in which the two witnesses differ. */
  changes: Change[];
}

export interface CheckResult {
  faults: Fault[];
  /** circom's own findings, `--inspect` included. No witness confirms them. */
  warnings: string[];
  /** Before optimisation. */
  constraints: number;
  outputs: number;
  /** Whether the constraints were shown to force every output whatever the input, so that no search was needed. */
  outputsForced: boolean;
  /** How many valid inputs were searched from, the one given included. */
  inputsTried: number;
  /** False if the search stopped at its limit of work, with hints still untried. */
  finished: boolean;
}

/** The limit is on work rather than time, so that one circuit and input always give one result. */
function trialsFor(wires: number): number {
  return Math.round(Math.min(Math.max(20_000_000 / wires, 60), 6_000));
}

/** The quoted source is the instrumented one, so only the message and its place are kept. */
function withoutExcerpt(warning: string): string {
  const place = /┌─ (.*:\d+):\d+/.exec(warning)?.[1];
  return warning.replace(/\s*┌─[\s\S]*/, ` (${place})`).replace(/\s+/g, " ");
}

/** Throws what the circuit's real witness program says of an input that breaks it. */
async function refuse(source: CircuitSource, input: unknown): Promise<never> {
  new WitnessCalculator(new WebAssembly.Module((await compileSource(source)).wasm)).calculate(input);
  throw new RuleError("The circuit's own witness for this input does not satisfy its constraints");
}

function describeChanges(
  { honest, values, overrides }: Finding,
  signals: Signal[],
  hints: Hint[],
  system: System,
): Pick<Fault, "free" | "outputs" | "changes"> {
  const change = ({ name, wire }: Pick<Signal, "name" | "wire">): Change => ({
    name,
    honest: honest[wire] as bigint,
    second: values[wire] as bigint,
  });
  const differs = ({ wire }: { wire: number }): boolean => honest[wire] !== values[wire];
  const changed = signals.filter(differs);
  const free = hints
    .filter((hint) => overrides.has(hint.wire) && differs(hint))
    .map(({ statement: at, ...hint }) => ({
      ...change(hint),
      ...(at && { file: at.file, line: at.line, text: at.text }),
    }));
  return {
    free,
    outputs: changed.filter(({ wire }) => system.isOutput(wire)).map(change),
    changes: changed.map(change),
  };
}

interface Subject {
  build: ForgeableBuild;
  system: System;
  forger: Forger;
  always: Forced;
}

type Outcome = Pick<CheckResult, "faults" | "inputsTried" | "finished">;

function searchFrom(given: Start, { build, system, forger, always }: Subject): Outcome {
  const { signals } = readSignalTable(build);
  const hints = findHints({ system, forger, signals, statements: build.statements }, given.input, given.honest);
  const trials = new Trials(system, forger, new Set(hints.map(({ wire }) => wire)));
  const search = new Search(system, trials, hints);
  const inputValues = (values: Values): Values => values.slice(1 + system.outputs, system.inputsEnd);
  const searchAt = (start: Start): void => {
    const forced = forcedAt(system, always, start.honest);
    if (!system.leavesAnOutput(forced)) return;
    search.followNullSpace(start, forced);
    if (start === given) search.varyHints(start, forced);
  };

  const allowance = trialsFor(system.wires);
  trials.limit = allowance;
  searchAt(given);
  const finished = !trials.spent;

  let inputsTried = 1;
  trials.limit = trials.count + allowance / 4;
  for (const input of zeroedInputs(build.info.inputs, inputValues(given.honest))) {
    if (trials.spent) break;
    const honest = trials.run(input);
    if (!honest || system.findBroken(honest, given.honest) !== undefined) continue;
    inputsTried++;
    searchAt({ input, honest });
  }

  const faults = search.findings.map((finding) => ({
    input: groupSignals(build.info.inputs, inputValues(finding.honest)),
    zeroed: finding.honest !== given.honest,
    ...describeChanges(finding, signals, hints, system),
  }));
  return { faults, inputsTried, finished: finished && !search.entangled };
}

/**
 * Holds a valid input fixed and looks for a second witness with other outputs. Finding none is no proof of soundness.
 * It works on an --O0 build, since the optimiser removes signals.
 */
export async function checkCircuit(source: CircuitSource, input: unknown, options: CacheOptions): Promise<CheckResult> {
  const build = await compileForgeable(source.files, "hints", options);
  const system = new System(build.r1cs);
  const forger = new Forger(build);
  const honest = forger.run(input);
  if (!system.constraints.every((constraint) => holds(constraint, honest))) await refuse(source, input);

  options.onProgress?.(`Searching ${system.constraints.length} constraints for a second witness`);
  const always = alwaysForced(system);
  const outputsForced = !system.leavesAnOutput(always);
  const nothingToFind = { faults: [], inputsTried: 1, finished: true };
  return {
    ...(outputsForced ? nothingToFind : searchFrom({ input, honest }, { build, system, forger, always })),
    // circom gives them in another order each time.
    warnings: build.warnings.map(withoutExcerpt).sort(),
    constraints: system.constraints.length,
    outputs: system.outputs,
    outputsForced,
  };
}

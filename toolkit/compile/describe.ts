import { joinBytes } from "../../prover/bytes.js";
import { readR1csHeader } from "../../prover/groth16/r1cs.js";
import {
  CIRCUIT_INFO_SECTION,
  CIRCUIT_INFO_VERSION,
  type CircuitInfo,
  type SourceDefinition,
} from "../../prover/witness/circuit-info.js";
import { SECTION, withLength } from "../../prover/witness/wasm-binary.js";
import { findDefinitions } from "./scan.js";
import type { SourceFile } from "./sources.js";
import { parseSymbols, shapesOf } from "./symbols.js";

/** Constraints, assignments to signals, and calls. Tables of constants have none of these. */
const CAN_FAIL = /===|<==|==>|<--|-->|[\w$]\s*\(/;
const MAX_STATEMENT_LENGTH = 240;

/** The templates and functions that the circuit uses, each at the number by which circom knows that instance. */
export function usedDefinitions(wasm: Uint8Array): { kind: string; name: string; instance: number }[] {
  const reports = Buffer.from(wasm)
    .toString("latin1")
    .matchAll(/Error in (template|function) ([\w$]+)_(\d+)\0/g);
  return [...reports].map(([, kind = "", name = "", instance]) => ({ kind, name, instance: Number(instance) }));
}

function describeDefinitions(sources: SourceFile[], wasm: Uint8Array): Record<string, SourceDefinition> {
  const used = new Set(usedDefinitions(wasm).map(({ name }) => name));
  const entries = sources.flatMap(({ name: file, library, text }) =>
    findDefinitions(text, (name) => used.has(name)).map(({ name, statements }) => {
      const kept = statements
        .filter((statement) => CAN_FAIL.test(statement.text))
        .map(({ start: _start, end: _end, ...statement }) => ({
          ...statement,
          text: statement.text.slice(0, MAX_STATEMENT_LENGTH),
        }));
      return [name, { file, library, statements: kept }];
    }),
  );
  return Object.fromEntries(entries);
}

export function describeCircuit(
  sources: SourceFile[],
  { r1cs, wasm, sym }: { r1cs: Uint8Array; wasm: Uint8Array; sym: string },
): CircuitInfo {
  const { constraintCount, wires, outputs, publicInputs, privateInputs } = readR1csHeader(r1cs);
  const publicCount = outputs + publicInputs;
  const names = parseSymbols(sym, publicCount + privateInputs).map(({ name }) => name);
  return {
    version: CIRCUIT_INFO_VERSION,
    constraints: constraintCount,
    wires,
    inputs: [
      ...shapesOf(names.slice(outputs, publicCount)).map((shape) => ({ ...shape, public: true })),
      ...shapesOf(names.slice(publicCount)).map((shape) => ({ ...shape, public: false })),
    ],
    outputs: shapesOf(names.slice(0, outputs)),
    publicSignals: names.slice(0, publicCount),
    definitions: describeDefinitions(sources, wasm),
  };
}

/** Appends the description as a custom section, which every other tool ignores. */
export function embedCircuitInfo(wasm: Uint8Array, info: CircuitInfo): Uint8Array<ArrayBuffer> {
  const section = withLength(withLength(Buffer.from(CIRCUIT_INFO_SECTION)), Buffer.from(JSON.stringify(info)));
  return joinBytes([wasm, Uint8Array.of(SECTION.custom), section]);
}

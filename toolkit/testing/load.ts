import { basename, resolve } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { ArtifactError, InputError } from "../../prover/errors.js";
import { readVerificationKey } from "../../prover/groth16/zkey.js";
import { buildCircuit } from "../build/build-circuit.js";
import { cached } from "../build/cache.js";
import { type Compilation, compileCached } from "../build/compile-cached.js";
import { onFreeCore } from "../build/cores.js";
import { circuitNames, circuitPath, findProject, selectCircuits } from "../build/project.js";
import { verifierSource } from "../build/verifier.js";
import { type CircuitSource, compileSource, readCircuitSource } from "../compile/circom.js";
import { makeDevelopmentKey } from "../keys/development-key.js";
import type { TestKey } from "./proving.js";
import { TestCircuit } from "./test-circuit.js";

/** A whole number, or an array of them. Unlike a signal, it may be negative. */
export type TemplateParameter = number | bigint | string | readonly TemplateParameter[];

/** A main circuit: one of the project in the current folder by name, or any .circom file by path. */
export async function loadCircuit(nameOrPath: string): Promise<TestCircuit> {
  const project = findProject();
  const own = circuitNames(project).find((name) => circuitPath(project, name) === resolve(nameOrPath));
  if (!own && nameOrPath.endsWith(".circom")) {
    return loadLoose(basename(nameOrPath, ".circom"), readCircuitSource(nameOrPath), false);
  }
  const name = own ?? (selectCircuits(project, [nameOrPath])[0] as string);
  const source = readCircuitSource(circuitPath(project, name));
  const { cache } = project;
  const compiled = await compileCached(name, source, { cache });
  const key = (): Promise<TestKey> => buildCircuit(project, name);
  return new TestCircuit({ name, isTemplate: false, files: source.files, compiled, cache, key });
}

/** A template with no main component. `file` is found as an `include` in the current folder would be. */
export async function loadTemplate(
  file: string,
  template: string,
  parameters: readonly TemplateParameter[] = [],
): Promise<TestCircuit> {
  const call = `${template}(${parameters.map(writeParameter).join(", ")})`;
  const mainText = `pragma circom 2.2.3;\ninclude "${file}";\ncomponent main = ${call};\n`;
  // Each set of parameters gets its own place in the cache.
  const path = `${template}-${sha256(mainText).slice(0, 8)}.circom`;
  return loadLoose(call, readCircuitSource(path, { mainText }), true);
}

function writeParameter(parameter: TemplateParameter): string {
  if (Array.isArray(parameter)) return `[${parameter.map(writeParameter).join(", ")}]`;
  const isExact = typeof parameter !== "number" || Number.isSafeInteger(parameter);
  if (isExact && /^-?(\d+|0x[\da-fA-F]+)$/.test(String(parameter))) return String(parameter);
  throw new InputError("A template's parameter is a safe integer, a bigint, a decimal or 0x string, or an array");
}

/** A circuit that `sheepskin build` does not know. */
async function loadLoose(name: string, source: CircuitSource, isTemplate: boolean): Promise<TestCircuit> {
  const { cache } = findProject();
  const compiled = await cached<Compilation>(cache, `test-${source.files[0]?.name}`, source.hash, async () => {
    const { r1cs, wasm, sym, info } = await onFreeCore(() => compileSource(source));
    return { r1cs, wasm, sym, info };
  });
  const key = (): Promise<TestKey> => throwawayKey(name, compiled);
  return new TestCircuit({ name, isTemplate, files: source.files, compiled, cache, key });
}

async function throwawayKey(circuit: string, { r1cs, info }: Compilation): Promise<TestKey> {
  if (info.publicSignals.length === 0) {
    throw new ArtifactError(`${circuit} has no public signals, so a proof of it would say nothing`);
  }
  const zkey = await makeDevelopmentKey(r1cs);
  const name = "underTest";
  return { name, zkey, verifierSource: verifierSource(name, readVerificationKey(zkey), "development") };
}

import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { packagePath } from "../../prover/package-path.js";
import { cached } from "../build/cache.js";
import { onFreeCore } from "../build/cores.js";
import { type CircuitSource, compileSource, readCircuitSource } from "../compile/circom.js";
import { TestCircuit } from "./test-circuit.js";

export type TemplateParameter = number | bigint | string | readonly TemplateParameter[];

async function load(name: string, source: CircuitSource, isTemplate: boolean): Promise<TestCircuit> {
  const cache = resolve(".sheepskin/cache");
  const compiled = await cached(cache, `test-${name}`, source.hash, async () => {
    const { r1cs, wasm, sym, info } = await onFreeCore(() => compileSource(source));
    return { r1cs, wasm, sym, info };
  });
  return new TestCircuit({ name, isTemplate, files: source.files, compiled, cache });
}

export async function loadCircuit(name: string): Promise<TestCircuit> {
  const path = [resolve(`circuits/${name}.circom`), packagePath(`circuits/${name}.circom`)].find(existsSync) ?? name;
  return load(basename(path, ".circom"), readCircuitSource(path), false);
}

const written = (parameter: TemplateParameter): string =>
  Array.isArray(parameter) ? `[${parameter.map(written).join(", ")}]` : String(parameter);

export async function loadTemplate(file: string, template: string, parameters: readonly TemplateParameter[] = []) {
  const mainText = `pragma circom 2.2.0;\ninclude "${file}";\ncomponent main = ${template}(${parameters.map(written).join(", ")});\n`;
  const name = `${template}-${sha256(mainText).slice(0, 8)}`;
  return load(name, readCircuitSource(`${name}.circom`, { mainText }), true);
}

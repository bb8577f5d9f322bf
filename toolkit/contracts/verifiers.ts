import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { verifierName } from "../../prover/deployment/plan.js";
import { type CompiledContract, type CompileOptions, compileSources, FEWEST_GAS_RUNS } from "./compile.js";

export async function compileVerifiers(circuits: BuiltCircuit[], options: CompileOptions): Promise<CompiledContract[]> {
  const compile = ({ name, verifierSource }: BuiltCircuit): Promise<CompiledContract[]> => {
    const file = `${verifierName(name)}.sol`;
    const sources = { [file]: { content: verifierSource } };
    return compileSources(file, sources, [file], { ...options, optimizerRuns: FEWEST_GAS_RUNS });
  };
  return (await Promise.all(circuits.map(compile))).flat();
}

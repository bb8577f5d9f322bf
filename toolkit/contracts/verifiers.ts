import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { verifierName } from "../../prover/deployment/plan.js";
import { type CompiledContract, type CompileOptions, compileSources, FEWEST_GAS_RUNS } from "./compile.js";

type Verifier = Pick<BuiltCircuit, "name" | "verifierSource">;

export async function compileVerifiers(circuits: Verifier[], options: CompileOptions): Promise<CompiledContract[]> {
  const compile = ({ name, verifierSource }: Verifier): Promise<CompiledContract[]> => {
    const file = `${verifierName(name)}.sol`;
    const sources = { [file]: { content: verifierSource } };
    return compileSources(file, sources, [file], { ...options, optimizerRuns: FEWEST_GAS_RUNS });
  };
  return (await Promise.all(circuits.map(compile))).flat();
}

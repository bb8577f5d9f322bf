import { ArtifactError } from "../../prover/errors.js";
import { type CircuitSource, type CompiledCircuit, compileSource } from "../compile/circom.js";
import { type CacheOptions, cached } from "./cache.js";
import { onFreeCore } from "./cores.js";

export type Compilation = Pick<CompiledCircuit, "r1cs" | "wasm" | "sym" | "info">;

export function compileCached(
  name: string,
  source: CircuitSource,
  { cache, onProgress }: CacheOptions,
): Promise<Compilation> {
  return cached(cache, `circom-${name}`, source.hash, async () => {
    const { r1cs, wasm, sym, info, warnings } = await onFreeCore(() => {
      onProgress?.(`Compiling circuits/${name}.circom`);
      return compileSource(source);
    });
    if (info.publicSignals.length === 0) {
      throw new ArtifactError(
        `${name} has no public signals, so one proof would pass everywhere, for anyone, and Solidity has no verifier ` +
          "for an empty list. Give it an output, or make an input public: component main {public [context]} = ...",
      );
    }
    if (warnings.length > 0) {
      onProgress?.(`circom has ${warnings.length} warning(s) about ${name}; \`sheepskin check\` shows them`);
    }
    return { r1cs, wasm, sym, info };
  });
}

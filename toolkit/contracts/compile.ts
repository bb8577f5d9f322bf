import { join } from "node:path";
import type { JsonFragment } from "ethers";
import { sha256 } from "../../prover/artifacts/digest.js";
import { SheepskinError } from "../../prover/errors.js";
import { type CacheOptions, cached } from "../build/cache.js";
import { listFiles, portablePath } from "../build/files.js";
import { runSolc, SOLC_VERSION } from "./solc.js";
import { gatherSources, type Sources } from "./sources.js";

const SOLC_SETTINGS = { evmVersion: "cancun", optimizer: { enabled: true, runs: 200 } };
/** For code that is mostly large constants. At 200 runs, solc saves bytes on those and Poseidon's gas goes up by 47,000. */
export const FEWEST_GAS_RUNS = 2 ** 32 - 1;

// Contracts that open commitments take this library by address, so no link would bring it in.
const POSEIDON = "poseidon-solidity/PoseidonT4.sol";

const OUTPUTS = [
  "abi",
  "metadata",
  "evm.bytecode.object",
  "evm.bytecode.linkReferences",
  "evm.deployedBytecode.object",
  "evm.deployedBytecode.linkReferences",
  "evm.deployedBytecode.immutableReferences",
];

/** Byte ranges in a contract's code. */
export type Ranges = { start: number; length: number }[];
/** Where libraries' addresses go, by source name and library name. */
export type LinkReferences = Record<string, Record<string, Ranges>>;

export interface CompiledContract {
  name: string;
  sourceName: string;
  abi: JsonFragment[];
  /** Hex with no `0x`, and with placeholders for libraries. Empty for interfaces and abstract contracts. */
  bytecode: string;
  linkReferences: LinkReferences;
  /** The code that stays on chain, and the parts of it that are filled in while deploying. */
  runtime: { bytecode: string; filledIn: Ranges };
  /** solc's long version, and its whole input: what reproduces this bytecode. */
  compiler: string;
  standardJson: string;
}

export interface CompileOptions extends CacheOptions {
  optimizerRuns?: number;
}

interface SolcOutput {
  errors?: { severity: string; formattedMessage: string; sourceLocation?: { file: string } }[];
  contracts?: Record<string, Record<string, SolcContract>>;
}

interface SolcContract {
  abi: JsonFragment[];
  metadata: string;
  evm: {
    bytecode: { object: string; linkReferences: LinkReferences };
    deployedBytecode: { object: string; linkReferences: LinkReferences; immutableReferences: Record<string, Ranges> };
  };
}

/**
 * Compiles the Solidity under `root/folder`, and the packaged libraries that it links. Each subfolder is compiled and
 * cached apart, so that an edit to one game leaves the others alone.
 */
export async function compileContracts(
  root: string,
  folder: string,
  options: CompileOptions,
): Promise<CompiledContract[]> {
  const units = new Map<string, string[]>();
  for (const path of (await listFiles(join(root, folder))).filter((path) => path.endsWith(".sol"))) {
    const [subfolder, ...rest] = portablePath(join(root, folder), path).split("/");
    const label = rest.length > 0 ? `${folder}/${subfolder}` : folder;
    units.set(label, [...(units.get(label) ?? []), portablePath(root, path)]);
  }
  units.set(POSEIDON, [POSEIDON]);

  const covered = new Set([...units.values()].flat());
  const compileWithLibraries = async (label: string, names: string[]): Promise<CompiledContract[]> => {
    const tuned = label.startsWith("poseidon-solidity/") ? { ...options, optimizerRuns: FEWEST_GAS_RUNS } : options;
    const contracts = await compileSources(label, gatherSources(root, names), names, tuned);
    const linked = contracts.flatMap((contract) => Object.keys(contract.linkReferences));
    const missing = [...new Set(linked)].filter((name) => !covered.has(name));
    for (const name of missing) covered.add(name);
    return contracts.concat(...(await Promise.all(missing.map((name) => compileWithLibraries(name, [name])))));
  };
  return (await Promise.all([...units].map(([label, names]) => compileWithLibraries(label, names)))).flat();
}

/** The contracts defined in `wanted`. Code for the other sources, which they only import, is not generated. */
export async function compileSources(
  label: string,
  sources: Sources,
  wanted: string[],
  { cache, optimizerRuns = SOLC_SETTINGS.optimizer.runs, onProgress }: CompileOptions,
): Promise<CompiledContract[]> {
  const outputs = { "*": OUTPUTS };
  const outputSelection = Object.fromEntries(wanted.map((name) => [name, outputs]));
  const standardJson = JSON.stringify({
    language: "Solidity",
    sources,
    settings: { ...SOLC_SETTINGS, optimizer: { enabled: true, runs: optimizerRuns }, outputSelection },
  });

  const contracts = await cached(cache, `solc-${label}`, sha256(SOLC_VERSION + standardJson), async () => {
    const output: SolcOutput = JSON.parse(await runSolc(standardJson, () => onProgress?.(`Compiling ${label}`)));
    const errors = output.errors?.filter(({ severity }) => severity === "error") ?? [];
    if (errors.length > 0) {
      const details = errors.map((error) => error.formattedMessage.trimEnd()).join("\n\n");
      throw new SheepskinError("compile_failed", `${label} does not compile:\n\n${details}`);
    }
    for (const { formattedMessage, sourceLocation } of output.errors ?? []) {
      if (wanted.includes(sourceLocation?.file ?? "")) onProgress?.(formattedMessage.trimEnd());
    }
    return Object.entries(output.contracts ?? {}).flatMap(([sourceName, byName]) =>
      Object.entries(byName).map(([name, { abi, metadata, evm }]) => ({
        name,
        sourceName,
        abi,
        bytecode: evm.bytecode.object,
        linkReferences: evm.bytecode.linkReferences,
        runtime: runtimeOf(evm.deployedBytecode),
        compiler: `v${JSON.parse(metadata).compiler.version}`,
      })),
    );
  });
  return contracts.map((contract) => ({ ...contract, standardJson }));
}

function runtimeOf(code: SolcContract["evm"]["deployedBytecode"]): CompiledContract["runtime"] {
  const libraries = Object.values(code.linkReferences).flatMap((byName) => Object.values(byName));
  // A library's code starts by pushing its own address.
  const ownAddress = code.object.startsWith(`73${"00".repeat(20)}`) ? [{ start: 1, length: 20 }] : [];
  return {
    bytecode: code.object,
    filledIn: [ownAddress, ...libraries, ...Object.values(code.immutableReferences)].flat(),
  };
}

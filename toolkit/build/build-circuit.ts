import { type BuiltCircuit, buildFolder, readBuild } from "../../prover/artifacts/built-circuit.js";
import { ArtifactError } from "../../prover/errors.js";
import { readCircuitSource } from "../compile/circom.js";
import { portablePath } from "./files.js";
import { type KeptKey, type Key, keptKeys, readKeptKey } from "./kept-keys.js";
import { circuitPath, type Project } from "./project.js";

export interface BuildOptions {
  onProgress?: ((message: string) => void) | undefined;
}

/** A circuit's artifacts, built first if they are missing, damaged or stale. */
export async function buildCircuit(project: Project, name: string, options: BuildOptions = {}): Promise<BuiltCircuit> {
  const source = readCircuitSource(circuitPath(project, name));
  const folder = buildFolder(project.root, name);
  const kept = await keptKeys(project, name);
  const keptFor = (r1csHash: string): KeptKey | undefined => kept.find((key) => key.r1csHash === r1csHash);
  const ifFresh = (build: BuiltCircuit | undefined): BuiltCircuit | undefined => {
    if (build?.sourceHash !== source.hash) return undefined;
    // A build's copy of a kept key stays good without keys/, as on a server, but yields to another kept key.
    const key = keptFor(build.hashes.r1cs);
    return !key || key.zkeyHash === build.hashes.zkey ? build : undefined;
  };

  const last = await readIntactBuild(folder, name);
  const existingKey = async (r1csHash: string): Promise<Key | undefined> => {
    const key = keptFor(r1csHash);
    if (key) return readKeptKey(key);
    // An edit that leaves the constraints alone, such as a comment, leaves the key and so the verifier alone too.
    return last?.hashes.r1cs === r1csHash ? last : undefined;
  };
  const freshBuild = async (): Promise<BuiltCircuit | undefined> => ifFresh(await readIntactBuild(folder, name));
  const build =
    ifFresh(last) ??
    (await (await import("./make-build.js")).makeBuild(project, { name, source, existingKey, freshBuild }, options));

  const [best] = kept;
  const inUse = keptFor(build.hashes.r1cs);
  if (best && best.keyKind !== inUse?.keyKind) warnOfOutgrownKey(project, best, options);
  return build;
}

/** All are attempted even if one fails, so that no compiler is left running behind an error. */
export async function buildCircuits(
  project: Project,
  names: string[],
  options?: BuildOptions,
): Promise<BuiltCircuit[]> {
  const builds = names.map((name) => buildCircuit(project, name, options));
  await Promise.allSettled(builds);
  return Promise.all(builds);
}

function warnOfOutgrownKey({ root }: Project, key: KeptKey, { onProgress }: BuildOptions): void {
  onProgress?.(
    `warning: the constraints of ${key.circuit} have changed since ${portablePath(root, key.folder)} was made. ` +
      "That key is untouched but not in use, and verifiers made from it refuse this build's proofs.",
  );
}

async function readIntactBuild(folder: string, name: string): Promise<BuiltCircuit | undefined> {
  try {
    return await readBuild(folder, name);
  } catch (error) {
    if (error instanceof ArtifactError) return undefined;
    throw error;
  }
}

import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { type BuiltCircuit, buildFolder, readBuild, sourceTextHash } from "../../prover/artifacts/built-circuit.js";
import { sha256 } from "../../prover/artifacts/digest.js";
import {
  ARTIFACT_FILES,
  ARTIFACTS,
  type Artifact,
  fingerprintOf,
  MANIFEST_FILE,
  MANIFEST_VERSION,
  type Manifest,
} from "../../prover/artifacts/manifest.js";
import { ArtifactError } from "../../prover/errors.js";
import { readVerificationKey } from "../../prover/groth16/zkey.js";
import { packagePath } from "../../prover/package-path.js";
import { type CircuitSource, readCircuitSource } from "../compile/circom.js";
import { circuitTypes } from "./circuit-types.js";
import { type Compilation, compileCached } from "./compile-cached.js";
import { onFreeCore } from "./cores.js";
import { mirrorFolder, portablePath, writeAtomically } from "./files.js";
import { type KeptKey, type Key, keptKeys, readKeptKey } from "./kept-keys.js";
import { withLock } from "./lock.js";
import { circuitPath, type Project } from "./project.js";
import { verifierSource } from "./verifier.js";

export interface BuildOptions {
  onProgress?: ((message: string) => void) | undefined;
}

/** A circuit's artifacts, built first if they are missing, damaged or stale. */
export async function buildCircuit(project: Project, name: string, options: BuildOptions = {}): Promise<BuiltCircuit> {
  const source = readCircuitSource(circuitPath(project, name));
  const folder = buildFolder(project.root, name);
  const kept = await keptKeys(project, name);
  const keptFor = (r1csHash: string): KeptKey | undefined => kept.find((key) => key.r1csHash === r1csHash);
  const isFresh = (build: BuiltCircuit): boolean => {
    // A build's copy of a kept key stays good without keys/, as on a server, but yields to another kept key.
    const key = keptFor(build.hashes.r1cs);
    return build.sourceHash === source.hash && (!key || key.zkeyHash === build.hashes.zkey);
  };

  let build = await readIntactBuild(folder, name);
  if (!build || !isFresh(build)) {
    const compiled = await compileCached(name, source, { ...options, cache: project.cache });
    const r1csHash = sha256(compiled.r1cs);
    const keptKey = keptFor(r1csHash);
    // An edit that leaves the constraints alone, such as a comment, leaves the key and so the verifier alone too.
    const previous = build?.hashes.r1cs === r1csHash ? build : undefined;
    const key = keptKey ? await readKeptKey(keptKey) : (previous ?? (await developmentKey(name, compiled, options)));
    build = await withLock(folder, async () => {
      // If another process got there first, its key is already in use, so it wins.
      const other = await readIntactBuild(folder, name);
      if (other && isFresh(other)) return other;
      await writeBuild(folder, name, source, compiled, key);
      await writeAtomically(join(project.root, ".sheepskin", ".gitignore"), "*\n");
      return readBuild(folder, name);
    });
  }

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

/** Made in a thread of its own, whose memory, with the secret randomness in it, is gone when it ends. */
function developmentKey(name: string, { r1cs }: Compilation, { onProgress }: BuildOptions): Promise<Key> {
  return onFreeCore(async () => {
    onProgress?.(`Making a development key for ${name}`);
    const worker = new Worker(packagePath("dist/toolkit/build/key-worker.js"), { workerData: r1cs, execArgv: [] });
    const [zkey] = await once(worker, "message");
    await worker.terminate();
    return { zkey, keyKind: "development", contributors: [] };
  });
}

async function writeBuild(
  folder: string,
  name: string,
  source: CircuitSource,
  { r1cs, wasm, sym, info }: Compilation,
  { zkey, keyKind, contributors }: Key,
): Promise<void> {
  const verificationKey = readVerificationKey(zkey);
  const contents: Record<Artifact, string | Uint8Array> = {
    r1cs,
    wasm,
    sym,
    zkey,
    verificationKey: `${JSON.stringify(verificationKey, null, 2)}\n`,
    verifier: verifierSource(name, verificationKey, keyKind),
    types: circuitTypes(name, info),
  };
  const hashes = Object.fromEntries(ARTIFACTS.map((artifact) => [artifact, sha256(contents[artifact])]));
  const identity = { sourceHash: source.hash, keyKind, hashes: hashes as Manifest["hashes"] };
  const { constraints, inputs, outputs, publicSignals } = info;
  const manifest: Manifest = {
    version: MANIFEST_VERSION,
    name,
    fingerprint: fingerprintOf(identity),
    ...identity,
    contributors,
    constraints,
    inputs,
    outputs,
    publicSignals,
    sources: Object.fromEntries(
      source.files.map(({ path, text }) => [portablePath(folder, path), sourceTextHash(text)]),
    ),
  };
  // This also clears away the old manifest, and whatever a killed build left.
  await mirrorFolder(
    folder,
    Object.fromEntries(ARTIFACTS.map((artifact) => [join(folder, ARTIFACT_FILES[artifact]), contents[artifact]])),
  );
  await writeAtomically(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}

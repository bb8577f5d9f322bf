// The slow half of a build, which is loaded only when a circuit is stale.
import { join } from "node:path";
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
import { readVerificationKey } from "../../prover/groth16/zkey.js";
import type { CircuitSource } from "../compile/circom.js";
import type { BuildOptions } from "./build-circuit.js";
import { circuitTypes } from "./circuit-types.js";
import { type Compilation, compileCached } from "./compile-cached.js";
import { onFreeCore } from "./cores.js";
import { mirrorFolder, portablePath, writeAtomically } from "./files.js";
import { ask, startHelper } from "./helper-process.js";
import type { Key } from "./kept-keys.js";
import { withLock } from "./lock.js";
import type { Project } from "./project.js";
import { verifierSource } from "./verifier.js";

export interface StaleCircuit {
  name: string;
  source: CircuitSource;
  /** A key that these constraints have already, if any. */
  existingKey(r1csHash: string): Promise<Key | undefined>;
  /** The build on disk, if it is up to date by now. */
  freshBuild(): Promise<BuiltCircuit | undefined>;
}

export async function makeBuild(project: Project, stale: StaleCircuit, options: BuildOptions): Promise<BuiltCircuit> {
  const { name, source } = stale;
  const folder = buildFolder(project.root, name);
  const compiled = await compileCached(name, source, { ...options, cache: project.cache });
  const key = (await stale.existingKey(sha256(compiled.r1cs))) ?? (await developmentKey(name, compiled, options));
  return withLock(folder, async () => {
    // If another process got there first, its key is already in use, so it wins.
    const other = await stale.freshBuild();
    if (other) return other;
    await writeBuild(folder, name, source, compiled, key);
    await writeAtomically(join(project.root, ".sheepskin", ".gitignore"), "*\n");
    return readBuild(folder, name);
  });
}

/** Made in a process of its own, whose memory, with the secret randomness in it, is gone when it ends. */
function developmentKey(name: string, { r1cs }: Compilation, { onProgress }: BuildOptions): Promise<Key> {
  return onFreeCore(async () => {
    onProgress?.(`Making a development key for ${name}`);
    const helper = startHelper("toolkit/build/key-process.js");
    const zkey = await ask<Uint8Array>(helper, `The key maker for ${name}`, r1cs).finally(() => helper.kill());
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

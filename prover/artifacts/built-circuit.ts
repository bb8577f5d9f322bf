import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ArtifactError } from "../errors.js";
import type { VerificationKey } from "../groth16/proof.js";
import { sha256 } from "./digest.js";
import {
  ARTIFACT_FILES,
  ARTIFACTS,
  type Artifact,
  fingerprintOf,
  MANIFEST_FILE,
  MANIFEST_VERSION,
  type Manifest,
} from "./manifest.js";

/** A circuit's artifacts in memory, checked against each other. `loadProver` takes one as it is. */
export interface BuiltCircuit extends Manifest {
  folder: string;
  r1cs: Uint8Array;
  wasm: Uint8Array<ArrayBuffer>;
  zkey: Uint8Array<ArrayBuffer>;
  verificationKey: VerificationKey;
  /** The Solidity verifier's text. */
  verifierSource: string;
}

export function buildFolder(project: string, circuit: string): string {
  return resolve(project, ".sheepskin", "circuits", circuit);
}

/**
 * What `sheepskin build` made of a circuit. Throws `ArtifactError` rather than return files from different builds, or
 * a build whose source has been edited since. Sources that are absent, as on a server, are not held against it.
 */
export async function loadCircuit(name: string, { project = "." }: { project?: string } = {}): Promise<BuiltCircuit> {
  const circuit = await readBuild(buildFolder(project, name), name);
  for (const [path, hash] of Object.entries(circuit.sources)) {
    const file = join(circuit.folder, path);
    if (existsSync(file) && sourceTextHash(new TextDecoder().decode(await readFile(file))) !== hash) {
      throw rebuildError(name, `is stale: ${file} has changed`);
    }
  }
  return circuit;
}

export function sourceTextHash(text: string): string {
  return sha256(text.replace(/\r\n?/g, "\n"));
}

/** Reads a build and checks that its files belong together, without looking at the source. */
export async function readBuild(folder: string, name: string): Promise<BuiltCircuit> {
  const read = (file: string): Promise<Buffer<ArrayBuffer>> =>
    readFile(join(folder, file)).catch((cause) => {
      throw rebuildError(name, file === MANIFEST_FILE ? "does not exist" : `has no ${file}`, cause);
    });
  const manifest = parseManifest((await read(MANIFEST_FILE)).toString(), name);
  const readChecked = async (artifact: Artifact): Promise<[Artifact, Buffer]> => {
    const bytes = await read(ARTIFACT_FILES[artifact]);
    if (sha256(bytes) !== manifest.hashes[artifact]) {
      throw rebuildError(name, `has a ${ARTIFACT_FILES[artifact]} that is damaged or from another build`);
    }
    return [artifact, bytes];
  };
  const entries = await Promise.all(ARTIFACTS.map(readChecked));
  const files = Object.fromEntries(entries) as Record<Artifact, Buffer<ArrayBuffer>>;
  return {
    ...manifest,
    folder,
    r1cs: files.r1cs,
    wasm: files.wasm,
    zkey: files.zkey,
    verificationKey: JSON.parse(files.verificationKey.toString()),
    verifierSource: files.verifier.toString(),
  };
}

function parseManifest(text: string, name: string): Manifest {
  try {
    const manifest: Manifest = JSON.parse(text);
    if (manifest.version === MANIFEST_VERSION && manifest.fingerprint === fingerprintOf(manifest)) return manifest;
  } catch (cause) {
    throw rebuildError(name, "has a damaged manifest", cause);
  }
  throw rebuildError(name, "has a manifest that was edited, or written by another version of Sheepskin");
}

function rebuildError(name: string, fault: string, cause?: unknown): ArtifactError {
  return new ArtifactError(`The build of ${name} ${fault}. Run \`sheepskin build ${name}\`.`, { cause });
}

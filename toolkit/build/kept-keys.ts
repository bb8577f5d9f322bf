// Keys that cannot be made again live in keys/<circuit>/<key id>/, outside the disposable .sheepskin/. A folder there
// is written once and never changed. A build uses the one that fits the circuit's constraints.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { ARTIFACT_FILES, type KeyKind } from "../../prover/artifacts/manifest.js";
import { ArtifactError } from "../../prover/errors.js";
import { readVerificationKey } from "../../prover/groth16/zkey.js";
import { parseJson } from "../../prover/json.js";
import { type Files, writeAtomically } from "./files.js";
import type { Project } from "./project.js";

const KEY_VERSION = 1;
const KEY_FILE = "key.json";

export interface Key {
  zkey: Uint8Array;
  keyKind: KeyKind;
  contributors: string[];
}

/** key.json */
interface KeyDescription extends Omit<Key, "zkey"> {
  version: typeof KEY_VERSION;
  circuit: string;
  keptAt: string;
  r1csHash: string;
  zkeyHash: string;
}

export interface KeptKey extends KeyDescription {
  folder: string;
}

/**
 * Stores a key with the constraints and the witness program that it belongs to, and any `extraFiles`, such as a
 * ceremony's transcript. Returns the folder. The caller vouches that the zkey was made for this r1cs.
 */
export async function keepKey(
  { root }: Project,
  { name, r1cs, wasm, zkey, keyKind, contributors }: Key & { name: string; r1cs: Uint8Array; wasm: Uint8Array },
  extraFiles: Files = {},
): Promise<string> {
  readVerificationKey(zkey);
  const zkeyHash = sha256(zkey);
  const folder = join(root, "keys", name, `${keyKind}-${zkeyHash.slice(0, 12)}`);
  if (existsSync(folder)) return folder;

  const description: KeyDescription = {
    version: KEY_VERSION,
    circuit: name,
    keyKind,
    contributors,
    keptAt: new Date().toISOString(),
    r1csHash: sha256(r1cs),
    zkeyHash,
  };
  const files: Files = {
    ...extraFiles,
    [ARTIFACT_FILES.r1cs]: r1cs,
    [ARTIFACT_FILES.wasm]: wasm,
    [ARTIFACT_FILES.zkey]: zkey,
    [KEY_FILE]: `${JSON.stringify(description, null, 2)}\n`,
    // A ceremony key is meant to be committed, even where *.zkey is ignored; a development key is not.
    ".gitignore": keyKind === "ceremony" ? "!*\n" : "*\n",
  };
  await mkdir(dirname(folder), { recursive: true });
  const staging = await mkdtemp(join(dirname(folder), ".writing-"));
  for (const [file, content] of Object.entries(files)) await writeAtomically(join(staging, file), content);
  await rename(staging, folder);
  return folder;
}

/** A circuit's kept keys, best first: ceremony keys before development keys, and newer before older. */
export async function keptKeys({ root }: Project, circuit: string): Promise<KeptKey[]> {
  const parent = join(root, "keys", circuit);
  const entries = existsSync(parent) ? await readdir(parent, { withFileTypes: true }) : [];
  const folders = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith("."));
  const keys = await Promise.all(folders.map(({ name }) => readDescription(join(parent, name))));
  return keys.sort((a, b) => a.keyKind.localeCompare(b.keyKind) || b.keptAt.localeCompare(a.keptAt));
}

async function readDescription(folder: string): Promise<KeptKey> {
  const path = join(folder, KEY_FILE);
  const key = parseJson(await readKeptFile(path), path) as KeyDescription | null;
  if (key?.version !== KEY_VERSION) {
    throw new ArtifactError(`${path} has format version ${key?.version}, and this Sheepskin reads ${KEY_VERSION}`);
  }
  const texts = [key.keptAt, key.r1csHash, key.zkeyHash, ...(Array.isArray(key.contributors) ? key.contributors : [0])];
  if (!["ceremony", "development"].includes(key.keyKind) || texts.some((text) => typeof text !== "string")) {
    throw damaged(path);
  }
  return { ...key, folder };
}

export async function readKeptKey({ folder, zkeyHash, keyKind, contributors }: KeptKey): Promise<Key> {
  const path = join(folder, ARTIFACT_FILES.zkey);
  const zkey = await readKeptFile(path);
  if (sha256(zkey) !== zkeyHash) throw damaged(path);
  return { zkey, keyKind, contributors };
}

function readKeptFile(path: string): Promise<Uint8Array> {
  return readFile(path).catch((cause) => Promise.reject(damaged(path, cause)));
}

function damaged(path: string, cause?: unknown): ArtifactError {
  return new ArtifactError(`${path} is missing or damaged, and cannot be made again. Restore it from a backup.`, {
    cause,
  });
}

// ceremony.json: what a ceremony is for, and, beside a finished key, who took part. Later releases must read it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ArtifactError } from "../../prover/errors.js";
import { parseJson } from "../../prover/json.js";
import type { Contribution } from "./contributions.js";
import type { PtauIdentity } from "./ptau-file.js";

export const RECORD_FILE = "ceremony.json";
const VERSION = 1;

export interface CeremonyRecord {
  circuit: string;
  /** SHA-256 of the compiled constraints. */
  r1csHash: string;
  ptau: PtauIdentity;
  /** A readable copy of the transcript in the finished key. */
  contributions?: Contribution[];
}

export function recordText({ circuit, r1csHash, ptau: { power, hash }, contributions }: CeremonyRecord): string {
  return `${JSON.stringify({ version: VERSION, circuit, r1csHash, ptau: { power, hash }, contributions }, null, 2)}\n`;
}

export async function readRecord(folder: string): Promise<CeremonyRecord> {
  const path = join(folder, RECORD_FILE);
  const { version, ...record } = Object(parseJson(await readFile(path), path));
  if (version !== VERSION) {
    throw new ArtifactError(`${path} has format version ${version}, and this Sheepskin reads ${VERSION}`);
  }
  if (typeof record.r1csHash !== "string" || !/^[\da-f]{128}$/.test(record.ptau?.hash)) {
    throw new ArtifactError(`${path} is damaged. Restore it from a backup.`);
  }
  return record;
}

import { existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { sha256 } from "../../prover/artifacts/digest.js";
import { packagePath } from "../../prover/package-path.js";
import { writeAtomically } from "./files.js";

/** Compiler output for the bundled games, which `npm run build` makes and the package ships. */
export const SHIPPED_CACHE = packagePath("dist/compiled");

export interface CacheOptions {
  /** The folder that compiler output is kept in. */
  cache: string;
  onProgress?: ((message: string) => void) | undefined;
}

const DIGEST_LENGTH = 64;

/**
 * Compiler output by the hash of all that went into it, so an entry is right wherever it is found. Only the newest
 * entry under each label is kept.
 */
export async function cached<T>(folder: string, label: string, hash: string, make: () => Promise<T>): Promise<T> {
  const prefix = `${label.replace(/[^\w-]/g, "_")}.`;
  const name = prefix + hash;
  for (const place of [SHIPPED_CACHE, folder]) {
    const entry = await readEntry(join(place, name));
    if (entry) return deserialize(entry) as T;
  }

  const value = await make();
  const body = serialize(value);
  const older = existsSync(folder) ? await readdir(folder) : [];
  await writeAtomically(join(folder, name), Buffer.concat([Buffer.from(sha256(body)), body]));
  for (const other of older.filter((other) => other.startsWith(prefix) && !other.startsWith(name))) {
    await rm(join(folder, other), { force: true });
  }
  return value;
}

/** A missing or damaged entry is only a miss. */
async function readEntry(path: string): Promise<Buffer | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  const body = bytes?.subarray(DIGEST_LENGTH);
  return body && bytes?.toString("latin1", 0, DIGEST_LENGTH) === sha256(body) ? body : undefined;
}

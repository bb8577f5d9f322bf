// Finds the powers of tau for a ceremony. Every use hashes the file again, so nothing in the cache is trusted.
import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { ArtifactError, InputError } from "../../prover/errors.js";
import { writeAtomically } from "../build/files.js";
import type { Project } from "../build/project.js";
import { downloadPtau, urlLabel } from "./ptau-download.js";
import { identifyPtau, type PtauIdentity, type PtauNeed } from "./ptau-file.js";
import { isPublished, PUBLISHED_HASHES, publishedName } from "./published-ptau.js";
import { parseHash } from "./typed-values.js";

export interface PtauOptions {
  /** A path or an http(s) URL. Without it, the file is looked for where one with `ptauHash` was last seen. */
  ptau?: string | undefined;
  /** The hash that the file must have. Without it, only a published file is taken. */
  ptauHash?: string | undefined;
  onProgress?: ((message: string) => void) | undefined;
}

export interface Ptau extends PtauIdentity {
  path: string;
}

export async function obtainPtau(project: Project, need: PtauNeed, options: PtauOptions): Promise<Ptau> {
  const expected = options.ptauHash === undefined ? undefined : parsePtauHash(options.ptauHash);
  const folder = join(project.cache, "ptau");
  const lastSeen = (hash: string): string => join(folder, `${hash.slice(0, 32)}.path`);
  const accept = async (path: string, label: string): Promise<PtauIdentity> => {
    options.onProgress?.(`Checking ${label}`);
    const identity = await identifyPtau(path, label, need);
    checkHash(identity, label, expected);
    return identity;
  };

  const source = options.ptau?.trim() || (expected && (await readPath(lastSeen(expected))));
  if (!source) {
    const wanted = expected ? `The ptau with the hash ${expected} is needed` : need.reason;
    throw new InputError(`${wanted}. Give its path or URL with --ptau.`);
  }
  let ptau: Ptau;
  if (/^https?:/i.test(source)) {
    const [label, path] = [urlLabel(source), join(folder, `${sha256(source).slice(0, 32)}.ptau`)];
    const download = (to: string): Promise<void> => downloadPtau(source, to, need, options.onProgress);
    const cached = existsSync(path) ? await accept(path, label).catch(() => undefined) : undefined;
    ptau = { path, ...(cached ?? (await keepIfAccepted(path, download, (part) => accept(part, label)))) };
  } else {
    const stats = statSync(source, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new InputError(`${source} ${stats ? "is not a file" : "does not exist"}`);
    ptau = { path: resolve(source), ...(await accept(source, source)) };
  }
  await writeAtomically(lastSeen(ptau.hash), ptau.path);
  return ptau;
}

async function readPath(note: string): Promise<string | undefined> {
  const path = existsSync(note) ? await readFile(note, "utf8") : undefined;
  return path && existsSync(path) ? path : undefined;
}

async function keepIfAccepted(
  path: string,
  write: (part: string) => Promise<void>,
  accept: (part: string) => Promise<PtauIdentity>,
): Promise<PtauIdentity> {
  const part = `${path}.${randomUUID()}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await write(part);
    const identity = await accept(part);
    await rename(part, path);
    return identity;
  } finally {
    await rm(part, { force: true });
  }
}

export function parsePtauHash(text: string): string {
  return parseHash(text, "--ptau-hash takes the ptau's BLAKE2b-512, as `b2sum` prints it");
}

function checkHash(identity: PtauIdentity, label: string, expected: string | undefined): void {
  if (expected ? identity.hash === expected : isPublished(identity)) return;
  if (expected) {
    throw new ArtifactError(`${label} is another ptau, or is damaged: its hash is ${identity.hash}, not ${expected}`);
  }
  const twin = identity.power in PUBLISHED_HASHES ? publishedName(identity.power) : "any published file";
  throw new ArtifactError(
    `${label} does not have the hash of ${twin}: it is damaged, or from another ceremony. Whoever made a ptau alone ` +
      "can forge proofs. If you trust this one's makers, pass the BLAKE2b-512 hash that they give as --ptau-hash. " +
      `This file's is ${identity.hash}`,
  );
}

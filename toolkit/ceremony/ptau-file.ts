// A ptau may be larger than memory, so it is read by its header and section table, and hashed as a stream.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { ArtifactError } from "../../prover/errors.js";
import { BASE_MODULUS, ELEMENT_BYTES, readElement } from "../../prover/groth16/bn254.js";
import { readR1csHeader } from "../../prover/groth16/r1cs.js";
import { publishedName } from "./published-ptau.js";

const FILE_HEAD_BYTES = 12;
const SECTION_HEAD_BYTES = 12;
const FIELD_OFFSET = FILE_HEAD_BYTES + SECTION_HEAD_BYTES;
const POWER_OFFSET = FIELD_OFFSET + 4 + ELEMENT_BYTES;
/** Enough of a file's start to tell its kind, curve and power. */
export const HEADER_BYTES = POWER_OFFSET + 4;
const MAX_POWER = 28;
const MAX_SECTIONS = 64;
/** The Lagrange bases, which `snarkjs powersoftau prepare phase2` adds. */
const PREPARED_SECTIONS = [12, 13, 14, 15];

export interface PtauIdentity {
  power: number;
  /** BLAKE2b-512, as `b2sum` prints it. */
  hash: string;
}

export interface PtauNeed {
  power: number;
  /** Why, for an error to say. */
  reason: string;
}

/** Groth16 adds a row for each public signal and one for the constant, on top of the constraints. */
export function ptauNeed(circuit: string, r1cs: Uint8Array): PtauNeed {
  const { constraintCount, outputs, publicInputs } = readR1csHeader(r1cs);
  const publicSignals = outputs + publicInputs;
  const power = Math.ceil(Math.log2(constraintCount + publicSignals + 1));
  const size = `${constraintCount} constraints and ${publicSignals} public signals`;
  return { power, reason: `${circuit} needs 2^${power} (${publishedName(power)} or larger) for its ${size}` };
}

/** Returns the power, from the first bytes alone. `label` is what errors call the file. */
export function checkHeader(start: Buffer, label: string, need: PtauNeed): number {
  if (start.toString("latin1", 0, 4) !== "ptau") {
    const isPage = /^\s*[<{]/.test(start.toString("utf8"));
    const hint = start.length === 0 ? ": it is empty" : isPage ? ": it looks like a web page or an error message" : "";
    throw new ArtifactError(`${label} is not a ptau file${hint}`);
  }
  if (start.length < HEADER_BYTES) throw cutShort(label);
  const modulus = readElement(start.subarray(FIELD_OFFSET + 4));
  if (start.readUInt32LE(FIELD_OFFSET) !== ELEMENT_BYTES || modulus !== BASE_MODULUS) {
    throw new ArtifactError(`${label} is for another curve; only BN254 (bn128) is supported`);
  }
  const power = start.readUInt32LE(POWER_OFFSET);
  if (power > MAX_POWER) throw new ArtifactError(`${label} is damaged: it claims a power of 2^${power}`);
  if (power < need.power) throw new ArtifactError(`${need.reason}, but ${label} reaches only 2^${power}`);
  return power;
}

/** Checks that a file is a whole, prepared ptau that is large enough, and then hashes it. */
export async function identifyPtau(path: string, label: string, need: PtauNeed): Promise<PtauIdentity> {
  const file = await open(path);
  let power: number;
  try {
    power = checkHeader(await readAt(file, 0, HEADER_BYTES), label, need);
    await checkSections(file, label);
  } finally {
    await file.close();
  }
  const hash = createHash("blake2b512");
  await pipeline(createReadStream(path), hash);
  return { power, hash: hash.digest("hex") };
}

async function checkSections(file: FileHandle, label: string): Promise<void> {
  const count = (await readAt(file, 0, FILE_HEAD_BYTES)).readUInt32LE(8);
  if (count > MAX_SECTIONS) throw new ArtifactError(`${label} is damaged: it claims ${count} sections`);
  const { size } = await file.stat();
  const ids = new Set<number>();
  for (let index = 0, offset = FILE_HEAD_BYTES; index < count; index++) {
    const head = await readAt(file, offset, SECTION_HEAD_BYTES);
    if (head.length < SECTION_HEAD_BYTES) throw cutShort(label);
    ids.add(head.readUInt32LE(0));
    offset += SECTION_HEAD_BYTES + Number(head.readBigUInt64LE(4));
    if (offset > size) throw cutShort(label);
  }
  if (!PREPARED_SECTIONS.every((id) => ids.has(id))) {
    throw new ArtifactError(`${label} is not prepared for circuits. Run \`snarkjs powersoftau prepare phase2\` on it.`);
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(length), position });
  return buffer.subarray(0, bytesRead);
}

export function cutShort(label: string, cause?: unknown): ArtifactError {
  return new ArtifactError(`${label} is cut short. Download it again.`, { cause });
}

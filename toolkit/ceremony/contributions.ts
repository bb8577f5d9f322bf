// The transcript inside a zkey: its tenth section lists each contribution with a proof of knowledge of its secret.
import { createHash } from "node:crypto";
import { ArtifactError } from "../../prover/errors.js";
import { openBinFile, type Reader } from "../../prover/groth16/binfile.js";
import { elementBytes } from "../../prover/groth16/bn254.js";
import { coordinates, G1_BYTES, G2_BYTES } from "../../prover/groth16/zkey.js";
import { UNPRINTABLE } from "./typed-values.js";

const HASH_BYTES = 64;
const BEACON = 1;
const PARAMETERS = { name: 1, iterationsExponent: 2, value: 3 };
/** Checking a beacon repeats its hashing, so a file could otherwise ask for 2^63 rounds. */
const MAX_ITERATIONS_EXPONENT = 24;

export interface Contribution {
  /** Whatever the file says: no hash or signature covers it. */
  name: string;
  /** Covers this contribution and all before it. It is the one that snarkjs prints. */
  hash: string;
  /** Present if the secret was derived from a public value. */
  beacon?: { value: string; iterationsExponent: number };
}

export function readContributions(zkey: Uint8Array): Contribution[] {
  const section = openBinFile("zkey", zkey)(10);
  if (section.bytes(HASH_BYTES).every((byte) => byte === 0)) {
    throw new ArtifactError("This is a development key, which has no ceremony. `sheepskin ceremony start` begins one.");
  }
  const contributions: Contribution[] = [];
  for (let left = section.u32(); left > 0; left--) contributions.push(readContribution(section));
  return contributions;
}

function readContribution(section: Reader): Contribution {
  const hasher = createHash("blake2b512");
  for (const size of [G1_BYTES, G1_BYTES, G1_BYTES, G2_BYTES]) {
    const parts = coordinates(section.bytes(size));
    if (!parts) throw section.damaged("a contribution has a point at infinity");
    // Hashed big-endian, and in G2 with each imaginary part first.
    const ordered = size === G2_BYTES ? parts.map((_, index) => parts[index ^ 1] as bigint) : parts;
    for (const part of ordered) hasher.update(elementBytes(part).reverse());
  }
  const hash = hasher.update(section.bytes(HASH_BYTES)).digest("hex");
  const isBeacon = section.u32() === BEACON;

  const parameters = new Map<number, Buffer>();
  for (let rest = Buffer.from(section.bytes(section.u32())); rest.length > 0; ) {
    const [id = 0, size = 0] = rest;
    const [start, end] = id === PARAMETERS.iterationsExponent ? [1, 2] : [2, 2 + size];
    parameters.set(id, rest.subarray(start, end));
    rest = rest.subarray(end);
  }
  const name = parameters.get(PARAMETERS.name)?.toString().replace(UNPRINTABLE, "\uFFFD") || "(no name)";
  if (!isBeacon) return { name, hash };

  const iterationsExponent = parameters.get(PARAMETERS.iterationsExponent)?.[0];
  const value = parameters.get(PARAMETERS.value)?.toString("hex");
  if (iterationsExponent === undefined || !value) throw section.damaged("a beacon has no value");
  if (iterationsExponent > MAX_ITERATIONS_EXPONENT) {
    throw new ArtifactError(`A beacon takes 2^${iterationsExponent} hashes; the limit is 2^${MAX_ITERATIONS_EXPONENT}`);
  }
  return { name, hash, beacon: { value, iterationsExponent } };
}

/** Those who put in a secret. A beacon's is public, so it does not count. */
export function contributorsOf(contributions: Contribution[]): string[] {
  return contributions.filter(({ beacon }) => !beacon).map(({ name }) => name);
}

export function isClosed(contributions: Contribution[]): boolean {
  return contributions.at(-1)?.beacon !== undefined;
}

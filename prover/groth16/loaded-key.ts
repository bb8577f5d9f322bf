// Copies a zkey into a kernel's memory, in the form that proving reads. Any thread on that memory can then use it.
import { ArtifactError } from "../errors.js";
import {
  type Address,
  affineBytes,
  allocate,
  type Group,
  type Kernel,
  SCALAR_BYTES,
  SINGLE_BYTES,
  TERM_BYTES,
} from "../kernel/kernel.js";
import { RADIX, ZKEY_RADIX } from "../kernel/limbs.js";
import { elementBytes, Fr, rootOfUnity } from "./bn254.js";
import { COEFFICIENT_BYTES, G1_BYTES, isInfinity, type Zkey } from "./zkey.js";

/** The finite points of one multi-scalar multiplication. */
export interface Bases {
  group: Group;
  count: number;
  points: Address;
  /** For each point, the index of its scalar in the list: the witness, the quotient, then r2. */
  indices: Address;
}

/** Named after the three points of a proof, in the order in which threads take them. */
export const SUMS = ["b", "a", "c"] as const;
export type Sum = (typeof SUMS)[number];

export interface KeySize {
  wires: number;
  domainSize: number;
}

export interface LoadedKey extends KeySize {
  publicCount: number;
  bases: Record<Sum, Bases>;
  terms: Address;
  termCount: number;
  rowStarts: Address;
  roots: Address;
}

/** The largest buckets take 6 MB. Pages that a thread never touches cost nothing. */
export function scratchBytes({ wires, domainSize }: KeySize): number {
  return 2 ** 23 + 128 * wires + SCALAR_BYTES * domainSize;
}

/** How many points or coefficients pass through scratch at a time. */
const CHUNK = 4096;

function bitReversal(size: number): (index: number) => number {
  const reversed = new Uint32Array(size);
  for (let i = 1; i < size; i++) reversed[i] = ((reversed[i >> 1] as number) >> 1) + (i & 1) * (size >> 1);
  return (index) => reversed[index] as number;
}

type Source = [points: Uint8Array, scalarIndex: (position: number) => number];

function loadBases(kernel: Kernel, group: Group, sources: Source[]): Bases {
  const size = group * G1_BYTES;
  const most = sources.reduce((sum, [points]) => sum + points.length / size, 0);
  const points = allocate(kernel.memory, most * affineBytes(group));
  const indices = allocate(kernel.memory, 4 * most);
  const indexList = kernel.words(indices, most);
  const staging = kernel.reserve(CHUNK * size);
  const staged = kernel.bytes(staging, CHUNK * size);
  kernel.exports.selectGroup(group);

  let count = 0;
  for (const [bytes, scalarIndex] of sources) {
    for (let start = 0; start < bytes.length / size; start += CHUNK) {
      const first = count;
      for (let position = start; position < Math.min(start + CHUNK, bytes.length / size); position++) {
        const point = bytes.subarray(position * size, (position + 1) * size);
        if (isInfinity(point)) continue;
        staged.set(point, (count - first) * size);
        indexList[count++] = scalarIndex(position);
      }
      if (!kernel.exports.importPoints(points + first * affineBytes(group), staging, count - first)) {
        throw new ArtifactError(`The zkey file is damaged: one of its G${group} points is not on the curve`);
      }
    }
  }
  return { group, count, points, indices };
}

/** Pairs the terms of two rows of a matrix, so that the kernel's two lanes sum both at once. */
function loadTerms(
  kernel: Kernel,
  { coefficients, wires, domainSize }: Zkey,
  reversed: (row: number) => number,
): Pick<LoadedKey, "terms" | "termCount" | "rowStarts"> {
  const view = new DataView(coefficients.buffer, coefficients.byteOffset, coefficients.length);
  const field = (offset: number, limit: number): number => {
    const value = view.getUint32(offset, true);
    if (value >= limit) throw new ArtifactError("The zkey file is damaged: a coefficient lies outside its matrix");
    return value;
  };
  // A list is one matrix's part of one row. Its number is twice that of its pair among a and b, plus its lane.
  const listAt = (offset: number): number => {
    const row = field(offset + 4, domainSize);
    return field(offset, 2) * domainSize + 2 * reversed(row & ~1) + (row & 1);
  };
  const lengths = new Uint32Array(2 * domainSize);
  for (let offset = 0; offset < coefficients.length; offset += COEFFICIENT_BYTES) (lengths[listAt(offset)] as number)++;

  const rowStarts = allocate(kernel.memory, 4 * (domainSize + 1));
  const starts = kernel.words(rowStarts, domainSize + 1);
  const nextTerm = new Uint32Array(2 * domainSize);
  let termCount = 0;
  for (let pair = 0; pair < domainSize; pair++) {
    nextTerm.fill(termCount, 2 * pair, 2 * pair + 2);
    termCount += Math.max(lengths[2 * pair] as number, lengths[2 * pair + 1] as number);
    starts[pair + 1] = termCount;
  }

  const terms = allocate(kernel.memory, termCount * TERM_BYTES);
  const termWords = kernel.words(terms, (termCount * TERM_BYTES) / 4);
  for (let start = 0; start < coefficients.length; start += CHUNK * COEFFICIENT_BYTES) {
    const chunk = coefficients.subarray(start, start + CHUNK * COEFFICIENT_BYTES);
    const staging = kernel.stage(chunk);
    for (let offset = 0; offset < chunk.length; offset += COEFFICIENT_BYTES) {
      const list = listAt(start + offset);
      const lane = (nextTerm[list] as number)++ * TERM_BYTES + 4 * (list & 1);
      termWords[lane / 4] = field(start + offset + 8, wires);
      kernel.exports.unpackLane(terms + lane + 8, staging + offset + 12);
    }
    kernel.exports.releaseFrom(staging);
  }
  // The kernel wants factors of R²/n in A and R/n in B, in place of the file's 2^512.
  const factor = Fr.div(Fr.create(RADIX ** 2n), Fr.create(ZKEY_RADIX ** 2n * BigInt(domainSize)));
  const inA = starts[domainSize / 2] as number;
  kernel.exports.scaleTerms(terms, inA, kernel.stage(elementBytes(Fr.mul(factor, RADIX))));
  kernel.exports.scaleTerms(terms + inA * TERM_BYTES, termCount - inA, kernel.stage(elementBytes(factor)));
  return { terms, termCount, rowStarts };
}

function loadRoots(kernel: Kernel, domainSize: number): Address {
  const roots = allocate(kernel.memory, (domainSize + 2) * SINGLE_BYTES);
  const root = rootOfUnity(2 * domainSize);
  const seeds = [1n, root, root * root, BigInt(domainSize)].map((seed) => elementBytes(Fr.mul(seed, RADIX)));
  kernel.exports.fillRoots(roots, domainSize, kernel.stage(...seeds));
  return roots;
}

export function loadKey(kernel: Kernel, key: Zkey): LoadedKey {
  const { wires, publicCount, domainSize } = key;
  const reversed = bitReversal(domainSize);
  // Wire 0 is always 1, so alpha and beta join their sums as ordinary bases. Delta joins B with the scalar r2.
  const wire = (position: number): number => position;
  return kernel.withScratch(() => ({
    wires,
    publicCount,
    domainSize,
    bases: {
      a: loadBases(kernel, 1, [
        [key.alpha1, wire],
        [key.a, wire],
      ]),
      b: loadBases(kernel, 2, [
        [key.beta2, wire],
        [key.b2, wire],
        [key.delta2, () => wires + domainSize],
      ]),
      c: loadBases(kernel, 1, [
        [key.h, (row) => wires + reversed(row)],
        [key.c, (position) => publicCount + 1 + position],
      ]),
    },
    ...loadTerms(kernel, key, reversed),
    roots: loadRoots(kernel, domainSize),
  }));
}

// A Groth16 proof with three multi-scalar multiplications in place of five.
//
// The plain sums A = α + Σ w·A, B = β + Σ w·B and C = Σ w·C + Σ h·H are already a valid proof, with no randomness. For
// fresh r1 and r2, (A/r1, r1·(B + r2·δ), C + r2·A) is distributed exactly as a fresh proof is (Baghery, Kohlweiss, Siim
// and Volkhov, 2020), and needs no copy of B in G1. The plain sums would give the witness away to anyone who can guess
// it, so they never leave the kernel's memory.
import { ArtifactError, InputError } from "../errors.js";
import { splitScalar } from "../kernel/endomorphism.js";
import {
  type Address,
  affineBytes,
  type Group,
  type Kernel,
  projectiveBytes,
  SCALAR_BITS,
  SCALAR_BYTES,
  SCALAR_LENGTH_OFFSET,
} from "../kernel/kernel.js";
import { ELEMENT_BYTES, elementBytes, Fr, randomScalar, readElement, readElements } from "./bn254.js";
import type { Bases, LoadedKey, Sum } from "./loaded-key.js";
import { g1Json, g2Json, type ProofResult } from "./proof.js";
import { divide, type Job, type Range } from "./shares.js";
import { chooseShape, foldCost, type Table, tableBytes } from "./tables.js";

export interface Blinding {
  r1: bigint;
  r2: bigint;
}

export function freshBlinding(): Blinding {
  return { r1: randomScalar(), r2: randomScalar() };
}

/** One thread's part in a proof. All the parts have the same witness, and differ only in `index`. */
export interface Share {
  index: number;
  count: number;
  blinding: Blinding;
  /** `meetingBytes(count)` zeroed bytes, where the threads leave their points. */
  meeting: Address;
  /** Without tables, the bases alone are used. */
  tables: Record<Sum, Table> | undefined;
}

const GROUPS: Record<Sum, Group> = { b: 2, a: 1, c: 1 };
/** The order in which threads take the sums. Cuts mostly fall in A, so the quotient is mostly computed once. */
const SUMS: Sum[] = ["b", "a", "c"];
const POINT_BYTES = projectiveBytes(2);
const COUNTER_BYTES = 16;

export function meetingBytes(shares: number): number {
  return COUNTER_BYTES + shares * SUMS.length * POINT_BYTES;
}

function meetingPoint(meeting: Address, share: number, sum: Sum): Address {
  return meeting + meetingBytes(share) + SUMS.indexOf(sum) * POINT_BYTES;
}

// Measured costs, in G1 additions. They only balance the threads.
const G2_ADDITION = 2.4;
const BLINDING: Record<Sum, number> = { a: 1200, b: 1700, c: 0 };
const FR_PRODUCT = 0.36;

class ShareProver {
  readonly #kernel: Kernel;
  readonly #key: LoadedKey;
  readonly #share: Share;
  readonly #witness: Address;
  readonly #scalars: Address;

  constructor(kernel: Kernel, key: LoadedKey, witness: Uint8Array, share: Share) {
    this.#kernel = kernel;
    this.#key = key;
    this.#share = share;
    this.#witness = kernel.stage(witness);
    this.#scalars = kernel.reserve((key.wires + key.domainSize + 1) * SCALAR_BYTES);
    const tooLarge = kernel.exports.prepareScalars(this.#scalars, this.#witness, key.wires);
    if (tooLarge >= 0) throw new InputError(`Wire ${tooLarge} of the witness is not below the field's order`);
    const r2 = kernel.stage(elementBytes(share.blinding.r2));
    kernel.exports.prepareScalars(this.#scalar(key.wires + key.domainSize), r2, 1);
  }

  /** Leaves this share's blinded points at the meeting. Blinding is linear, so the shares' points simply add up. */
  contribute(): void {
    const { index, count, meeting, blinding } = this.#share;
    const plans = SUMS.map((sum) => this.#plan(sum));
    const ranges = divide(plans, count)[index] as Range[];
    const [b, a, c] = plans.map(({ sum, table }, job) => this.#sum(sum, table, ranges[job] as Range));
    const { exports } = this.#kernel;

    exports.selectGroup(2);
    this.#multiply(meetingPoint(meeting, index, "b"), b, blinding.r1);
    exports.selectGroup(1);
    this.#multiply(meetingPoint(meeting, index, "a"), a, Fr.inv(blinding.r1));
    const blindedC = meetingPoint(meeting, index, "c");
    this.#multiply(blindedC, a, blinding.r2);
    if (c) exports.addPoints(blindedC, blindedC, c);
  }

  #scalar(index: number): Address {
    return this.#scalars + index * SCALAR_BYTES;
  }

  /** Weighs each base by its scalar's length: a bit costs one addition, and a full scalar some twenty. */
  #plan(sum: Sum): Job & { sum: Sum; table: Table } {
    const { bases: allBases, wires, domainSize, termCount } = this.#key;
    const bases = allBases[sum];
    const scalars = this.#kernel.bytes(this.#scalars, wires * SCALAR_BYTES);
    const indices = this.#kernel.words(bases.indices, bases.count);
    const lengthOf = (base: number): number =>
      scalars[(indices[base] as number) * SCALAR_BYTES + SCALAR_LENGTH_OFFSET] ?? SCALAR_BITS - 1;

    const table = this.#share.tables?.[sum] ?? this.#bareTable(bases, lengthOf);
    const addition = bases.group === 2 ? G2_ADDITION : 1;
    const costBefore = new Float64Array(bases.count + 1);
    for (let base = 0, cost = 0; base < bases.count; base++) {
      cost += addition * Math.ceil(lengthOf(base) / table.bits);
      costBefore[base + 1] = cost;
    }
    const fixed = BLINDING[sum] + Math.min(addition * foldCost(table), costBefore[bases.count] as number);
    const quotient = FR_PRODUCT * (termCount + domainSize * (2 * Math.log2(domainSize) + 6));
    return { sum, table, costBefore, overhead: (start) => fixed + (start < bases.quotientCount ? quotient : 0) };
  }

  #bareTable(bases: Bases, lengthOf: (base: number) => number): Table {
    let totalBits = 0;
    for (let base = 0; base < bases.count; base++) totalBits += lengthOf(base);
    return { ...chooseShape(totalBits, 1), address: bases.points };
  }

  #sum(sum: Sum, { address, bits, rows, passes }: Table, [start, end]: Range): Address | undefined {
    if (start === end) return undefined;
    const { bases: allBases, wires, domainSize, terms, rowStarts, roots } = this.#key;
    const bases = allBases[sum];
    const { exports } = this.#kernel;
    if (start < bases.quotientCount) {
      exports.quotient(this.#scalar(wires), this.#witness, wires, terms, rowStarts, roots, domainSize);
    }
    const total = this.#kernel.reserve(POINT_BYTES);
    const firstRow = address + start * rows * affineBytes(bases.group);
    this.#kernel.see(address + tableBytes(bases, rows));
    exports.selectGroup(bases.group);
    exports.msm(total, firstRow, bases.indices + 4 * start, end - start, this.#scalars, bits, rows, passes);
    return total;
  }

  #multiply(out: Address, point: Address | undefined, scalar: bigint): void {
    if (point) multiplyPoint(this.#kernel, out, point, scalar);
    else this.#kernel.exports.setInfinity(out);
  }
}

export function multiplyPoint(kernel: Kernel, out: Address, point: Address, scalar: bigint): void {
  const halves = splitScalar(scalar).map((half) => elementBytes(BigInt.asUintN(8 * ELEMENT_BYTES, 2n * half)));
  kernel.exports.multiplyPoint(out, point, kernel.stage(...halves));
}

/** Affine coordinates, or undefined for infinity. */
export function exportPoint(kernel: Kernel, group: Group, point: Address): bigint[] | undefined {
  const length = 2 * group * ELEMENT_BYTES;
  const packed = kernel.reserve(length);
  return kernel.exports.exportPoint(packed, point) ? readElements(kernel.bytes(packed, length)) : undefined;
}

function addShares(kernel: Kernel, { meeting, count }: Share, sum: Sum): bigint[] | undefined {
  const total = meetingPoint(meeting, 0, sum);
  kernel.exports.selectGroup(GROUPS[sum]);
  for (let share = 1; share < count; share++) kernel.exports.addPoints(total, total, meetingPoint(meeting, share, sum));
  return exportPoint(kernel, GROUPS[sum], total);
}

/** Does one share of a proof. The thread that finishes last returns the proof. */
export function proveShare(kernel: Kernel, key: LoadedKey, witness: Uint8Array, share: Share): ProofResult | undefined {
  const wires = witness.length / ELEMENT_BYTES;
  if (wires !== key.wires) {
    throw new ArtifactError(
      `The witness has ${wires} wires but the key has ${key.wires}: they are from different builds`,
    );
  }
  if (readElement(witness) !== 1n) throw new InputError("Wire 0 of the witness must be 1");

  kernel.see(share.meeting + meetingBytes(share.count));
  return kernel.withScratch(() => {
    new ShareProver(kernel, key, witness, share).contribute();
    if (Atomics.add(kernel.words(share.meeting, 1), 0, 1) < share.count - 1) return undefined;
    const proof = {
      pi_a: g1Json(addShares(kernel, share, "a")),
      pi_b: g2Json(addShares(kernel, share, "b")),
      pi_c: g1Json(addShares(kernel, share, "c")),
      protocol: "groth16",
      curve: "bn128",
    };
    const publicSignals = readElements(witness.subarray(ELEMENT_BYTES, (key.publicCount + 1) * ELEMENT_BYTES));
    return { proof, publicSignals: publicSignals.map(String) };
  });
}

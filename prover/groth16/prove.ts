// A Groth16 proof with three multi-scalar multiplications in place of five.
//
// The plain sums A = α + Σ w·A, B = β + Σ w·B and C = Σ w·C + Σ h·H are already a valid proof, with no randomness. For
// fresh r1 and r2, (A/r1, r1·(B + r2·δ), C + r2·A) is distributed exactly as a fresh proof is (Baghery, Kohlweiss, Siim
// and Volkhov, 2020), and needs no copy of B in G1. The plain sums would give the witness away to anyone who can guess
// it, so they never leave the kernel's memory.
import { ArtifactError, InputError } from "../errors.js";
import { splitScalar } from "../kernel/endomorphism.js";
import { type Address, type Group, type Kernel, projectiveBytes, SCALAR_BYTES } from "../kernel/kernel.js";
import { ELEMENT_BYTES, elementBytes, Fr, randomScalar, readElement, readElements } from "./bn254.js";
import type { LoadedKey, Sum } from "./loaded-key.js";
import { Meeting } from "./meeting.js";
import { type Part, planShares } from "./plan.js";
import { g1Json, g2Json, type ProofResult } from "./proof.js";
import { quotientSteps } from "./quotient.js";
import { type Table, tableBytes } from "./tables.js";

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
  meeting: Address;
  tables: Record<Sum, Table> | undefined;
}

class ShareProver {
  readonly #kernel: Kernel;
  readonly #key: LoadedKey;
  readonly #share: Share;
  readonly #meeting: Meeting;
  readonly #witness: Address;
  readonly #scalars: Address;

  constructor(kernel: Kernel, key: LoadedKey, witness: Uint8Array, share: Share) {
    this.#kernel = kernel;
    this.#key = key;
    this.#share = share;
    this.#meeting = new Meeting(kernel, share.meeting, key.domainSize);
    this.#witness = kernel.stage(witness);
    this.#scalars = kernel.reserve((key.wires + key.domainSize + 1) * SCALAR_BYTES);
    const tooLarge = kernel.exports.prepareScalars(this.#scalars, this.#witness, key.wires);
    if (tooLarge >= 0) throw new InputError(`Wire ${tooLarge} of the witness is not below the field's order`);
    const r2 = kernel.stage(elementBytes(share.blinding.r2));
    kernel.exports.prepareScalars(this.#scalar(key.wires + key.domainSize), r2, 1);
  }

  /** Leaves this share's blinded points at the meeting. Returns true if they were the last. */
  contribute(): boolean {
    const { index, count, blinding, tables } = this.#share;
    const parts = planShares(this.#kernel, this.#key, this.#scalars, tables, count)[index] as Record<Sum, Part>;
    const point = (sum: Sum): Address => this.#meeting.point(index, sum);

    this.#multiply(point("b"), this.#sum("b", parts.b), blinding.r1);
    const a = this.#sum("a", parts.a);
    this.#multiply(point("a"), a, a ? Fr.inv(blinding.r1) : 0n);
    this.#multiply(point("c"), a, blinding.r2);
    if (isTaken(parts.c)) {
      if (!this.#fetchQuotient()) return false;
      this.#kernel.exports.addPoints(point("c"), point("c"), this.#sum("c", parts.c) as Address);
    }
    return this.#meeting.leave() === count;
  }

  /** Blinding is linear, so the shares' points simply add up. */
  total(sum: Sum): bigint[] | undefined {
    const { exports } = this.#kernel;
    const { group } = this.#key.bases[sum];
    const total = this.#meeting.point(0, sum);
    exports.selectGroup(group);
    for (let share = 1; share < this.#share.count; share++) {
      exports.addPoints(total, total, this.#meeting.point(share, sum));
    }
    return exportPoint(this.#kernel, group, total);
  }

  #scalar(index: number): Address {
    return this.#scalars + index * SCALAR_BYTES;
  }

  #fetchQuotient(): boolean {
    const steps = quotientSteps(this.#kernel, this.#key, this.#witness, this.#meeting, this.#share.count);
    if (!this.#meeting.cooperate(steps)) return false;
    const length = this.#key.domainSize * SCALAR_BYTES;
    this.#kernel.bytes(this.#scalar(this.#key.wires), length).set(this.#kernel.bytes(this.#meeting.quotient, length));
    return true;
  }

  /** Leaves the sum's group selected. */
  #sum(sum: Sum, part: Part): Address | undefined {
    const bases = this.#key.bases[sum];
    const { exports } = this.#kernel;
    exports.selectGroup(bases.group);
    if (!isTaken(part)) return undefined;
    const { address, bits, rows, passes } = part.table;
    const total = this.#kernel.reserve(projectiveBytes(bases.group));
    this.#kernel.see(address + tableBytes(bases, rows));
    exports.msm(total, address, bases.indices, bases.count, this.#scalars, bits, rows, passes, ...part.range);
    return total;
  }

  #multiply(out: Address, point: Address | undefined, scalar: bigint): void {
    if (point) multiplyPoint(this.#kernel, out, point, scalar);
    else this.#kernel.exports.setInfinity(out);
  }
}

const isTaken = ({ range: [start, end] }: Part): boolean => start < end;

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

/** Does one share of a proof. The thread that finishes last returns the proof. */
export function proveShare(kernel: Kernel, key: LoadedKey, witness: Uint8Array, share: Share): ProofResult | undefined {
  const wires = witness.length / ELEMENT_BYTES;
  if (wires !== key.wires) {
    throw new ArtifactError(
      `The witness has ${wires} wires but the key has ${key.wires}: they are from different builds`,
    );
  }
  if (readElement(witness) !== 1n) throw new InputError("Wire 0 of the witness must be 1");

  return kernel.withScratch(() => {
    const prover = new ShareProver(kernel, key, witness, share);
    if (!prover.contribute()) return undefined;
    const proof = {
      pi_a: g1Json(prover.total("a")),
      pi_b: g2Json(prover.total("b")),
      pi_c: g1Json(prover.total("c")),
      protocol: "groth16",
      curve: "bn128",
    };
    const publicSignals = readElements(witness.subarray(ELEMENT_BYTES, (key.publicCount + 1) * ELEMENT_BYTES));
    return { proof, publicSignals: publicSignals.map(String) };
  });
}

import { base64 } from "@scure/base";
import { KERNEL_BASE64 } from "../../generated/kernel.js";
import { SheepskinError } from "../errors.js";
import { LIMBS } from "./limbs.js";

/** A byte offset in the kernel's memory. */
export type Address = number;
/** G1 or G2. The number is also the count of Fq elements in a coordinate. */
export type Group = 1 | 2;

// Sizes in the kernel's memory; assembly/ describes each layout.
export const SINGLE_BYTES = 4 * LIMBS;
export const PAIR_BYTES = 2 * SINGLE_BYTES;
export const TERM_BYTES = 8 + PAIR_BYTES;
export const SCALAR_BYTES = 40;
export const SCALAR_LENGTH_OFFSET = 36;
export const SCALAR_BITS = 254;
export const affineBytes = (group: Group): number => group * PAIR_BYTES;
export const projectiveBytes = (group: Group): number => 3 * group * PAIR_BYTES;

const PAGE_BYTES = 2 ** 16;
const MAX_PAGES = 2 ** 16;

// biome-ignore format: one export a line
export interface KernelExports {
  useScratch(address: Address, bytes: number): void;
  reserve(bytes: number): Address;
  releaseFrom(address: Address): void;
  wipeScratch(): void;
  selectGroup(group: Group): void;
  unpackLane(lane: Address, packed: Address): void;
  prepareScalars(scalars: Address, packed: Address, count: number): number;
  importPoints(points: Address, packed: Address, count: number): number;
  fillTable(table: Address, points: Address, count: number, rows: number, step: number): void;
  msm(out: Address, table: Address, indices: Address, count: number, scalars: Address, bits: number, rows: number, passes: number, from: number, to: number): void;
  setInfinity(point: Address): void;
  addPoints(out: Address, p: Address, q: Address): void;
  multiplyPoint(out: Address, point: Address, halves: Address): void;
  exportPoint(packed: Address, point: Address): number;
  reserveMultiples(point: Address): Address;
  multiplyFixedBase(packed: Address, multiples: Address, scalars: Address, count: number): void;
  scaleTerms(terms: Address, count: number, factor: Address): void;
  fillRoots(roots: Address, size: number, seeds: Address): void;
  reserveWires(witness: Address, count: number): Address;
  sumRows(values: Address, size: number, start: number, end: number, wires: Address, terms: Address, starts: Address): void;
  fromEvenPowers(values: Address, roots: Address, size: number): void;
  toOddPowers(values: Address, roots: Address, size: number): void;
  finishRows(values: Address, size: number, start: number, end: number, roots: Address, scalars: Address): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

export function compileKernel(): Promise<WebAssembly.Module> {
  compiled ??= WebAssembly.compile(base64.decode(KERNEL_BASE64) as BufferSource);
  return compiled;
}

/** One key's memory. Its first page holds the kernel's constants. */
export function createMemory(): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
}

/** Zeroed bytes that last as long as the memory. Growing is atomic, so any thread may call this. */
export function allocate(memory: WebAssembly.Memory, bytes: number): Address {
  try {
    return memory.grow(Math.ceil(bytes / PAGE_BYTES)) * PAGE_BYTES;
  } catch (cause) {
    throw new SheepskinError("too_large", "The key needs more than the 4 GiB that WebAssembly can address", { cause });
  }
}

/** One thread's instance of the kernel, on a memory that other threads may share. */
export class Kernel {
  readonly memory: WebAssembly.Memory;
  readonly exports: KernelExports;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, scratchBytes: number) {
    this.memory = memory;
    this.exports = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as KernelExports;
    this.exports.useScratch(allocate(memory, scratchBytes), scratchBytes);
  }

  /** A thread learns lazily that another has grown the memory; growing by nothing brings it up to date. */
  see(end: Address): ArrayBufferLike {
    if (this.memory.buffer.byteLength < end) this.memory.grow(0);
    return this.memory.buffer;
  }

  bytes(address: Address, length: number): Uint8Array {
    return new Uint8Array(this.see(address + length), address, length);
  }

  words(address: Address, count: number): Uint32Array {
    return new Uint32Array(this.see(address + 4 * count), address, count);
  }

  reserve(bytes: number): Address {
    return this.exports.reserve(bytes) >>> 0;
  }

  /** Copies the parts, end to end, into scratch. */
  stage(...parts: Uint8Array[]): Address {
    const address = this.reserve(parts.reduce((sum, part) => sum + part.length, 0));
    let at = address;
    for (const part of parts) {
      this.bytes(at, part.length).set(part);
      at += part.length;
    }
    return address;
  }

  /** Runs work that uses scratch, and erases what it left there. */
  withScratch<Result>(work: () => Result): Result {
    try {
      return work();
    } finally {
      this.exports.wipeScratch();
    }
  }
}

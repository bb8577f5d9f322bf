// The memory that the threads of one proof share. It starts zeroed, and holds secrets until it is wiped.
import { type Address, type Kernel, PAIR_BYTES, projectiveBytes, SCALAR_BYTES } from "../kernel/kernel.js";
import { SUMS, type Sum } from "./loaded-key.js";

/** Each thread of a split proof repeats the witness, so more than this gain little. */
export const MAX_SHARES = 8;

// A meeting opens with these words: the shares that have ended, the steps that have been claimed, and each step's state.
const [ENDED, CLAIMED, FIRST_STATE] = [0, 1, 2];
const WORDS = 64;
const [PENDING, DONE, ABANDONED] = [0, 1, 2];
const POINT_BYTES = projectiveBytes(2);
const HEAD_BYTES = 4 * WORDS + MAX_SHARES * SUMS.length * POINT_BYTES;

export interface Step {
  /** How many of the list's first steps must be done before this one. */
  after: number;
  run(): void;
}

const polynomialBytes = (domainSize: number): number => (domainSize / 2) * PAIR_BYTES;

export function meetingBytes(domainSize: number): number {
  return HEAD_BYTES + 3 * polynomialBytes(domainSize) + domainSize * SCALAR_BYTES;
}

/** Releases the threads that wait for one that has failed. */
export function abandonMeeting(memory: WebAssembly.Memory, address: Address): void {
  const words = new Int32Array(memory.buffer, address, WORDS);
  for (let state = FIRST_STATE; state < WORDS; state++) {
    Atomics.store(words, state, ABANDONED);
    Atomics.notify(words, state);
  }
}

export function wipeMeeting(memory: WebAssembly.Memory, address: Address, domainSize: number): void {
  // Shared memory is filled an element at a time.
  new BigUint64Array(memory.buffer, address, meetingBytes(domainSize) / 8).fill(0n);
}

/** One thread's view of a meeting. */
export class Meeting {
  /** The values of a, b and c. */
  readonly polynomials: [Address, Address, Address];
  /** The scalars of the key's H points. */
  readonly quotient: Address;
  readonly #address: Address;
  readonly #words: Int32Array;

  constructor(kernel: Kernel, address: Address, domainSize: number) {
    const polynomial = (index: number): Address => address + HEAD_BYTES + index * polynomialBytes(domainSize);
    this.polynomials = [polynomial(0), polynomial(1), polynomial(2)];
    this.quotient = polynomial(3);
    this.#address = address;
    this.#words = new Int32Array(kernel.see(address + meetingBytes(domainSize)), address, WORDS);
  }

  /** Where a share leaves its part of one of the proof's points. */
  point(share: number, sum: Sum): Address {
    return this.#address + 4 * WORDS + (share * SUMS.length + SUMS.indexOf(sum)) * POINT_BYTES;
  }

  /**
   * Takes the steps that no other thread has, and returns true once all are done. A thread waits only for work that is
   * under way, so one that is late or busy holds nobody up.
   */
  cooperate(steps: Step[]): boolean {
    while (true) {
      const index = Atomics.add(this.#words, CLAIMED, 1);
      const step = steps[index];
      if (!this.#awaitSteps(step?.after ?? steps.length)) return false;
      if (!step) return true;
      step.run();
      Atomics.store(this.#words, FIRST_STATE + index, DONE);
      Atomics.notify(this.#words, FIRST_STATE + index);
    }
  }

  /** Returns how many shares have now ended. */
  leave(): number {
    return Atomics.add(this.#words, ENDED, 1) + 1;
  }

  #awaitSteps(count: number): boolean {
    for (let state = FIRST_STATE; state < FIRST_STATE + count; state++) {
      while (Atomics.load(this.#words, state) === PENDING) Atomics.wait(this.#words, state, PENDING);
      if (Atomics.load(this.#words, state) === ABANDONED) return false;
    }
    return true;
  }
}

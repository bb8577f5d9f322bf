// Threads that prove with any number of keys: one proof a thread under load, and one proof over several when idle.
import { InputError } from "../errors.js";
import { MAX_SHARES } from "../groth16/meeting.js";
import { type Checking, Prover } from "./prover.js";
import { Scheduler } from "./scheduler.js";
import { Seat, type SpawnThread } from "./seat.js";
import type { TableBudget } from "./table-builder.js";
import type { SharedKey } from "./tasks.js";

export interface PoolOptions {
  threads: number;
  /** What all the keys together may spend on precomputed tables. Less makes proofs slower, never wrong. */
  tableBudgetBytes?: number | undefined;
  /** A thread that takes longer over one proof is replaced. */
  stuckAfterMs?: number | undefined;
}

export interface KeyFiles {
  zkey: Uint8Array;
  /** The circuit's witness program. Without it, only `proveWitness` and `verify` work. */
  wasm?: Uint8Array | undefined;
}

export interface LoadOptions extends Checking {
  /** Closing the prover closes the pool. */
  ownsPool?: boolean;
}

const MAX_THREADS = 1024;

export class Pool {
  readonly threads: number;
  readonly #scheduler: Scheduler;
  readonly #budget: TableBudget;
  #keysLoaded = 0;

  constructor(spawn: SpawnThread, { threads, tableBudgetBytes = 2 ** 29, stuckAfterMs = 3_600_000 }: PoolOptions) {
    if (!Number.isInteger(threads) || threads < 1 || threads > MAX_THREADS) {
      throw new InputError(`threads must be a whole number from 1 to ${MAX_THREADS}`);
    }
    this.threads = threads;
    this.#budget = { left: tableBudgetBytes };
    this.#scheduler = new Scheduler(Array.from({ length: threads }, () => new Seat(spawn, stuckAfterMs)));
    // These start while the caller reads its files. Any others start when load first needs them.
    for (const seat of this.#scheduler.seats.slice(0, MAX_SHARES)) seat.start();
  }

  async load({ zkey, wasm }: KeyFiles, { ownsPool, ...checking }: LoadOptions = {}): Promise<Prover> {
    const id = this.#keysLoaded++;
    const [shared] = await this.#scheduler.run({}, (seat) => seat.load(id, zkey, wasm));
    const onClose = (): Promise<void> => (ownsPool ? this.close() : this.#drop(id));
    return new Prover(shared as SharedKey, this.#scheduler, this.#budget, onClose, checking);
  }

  /** Stops every thread at once. Proofs under way fail. */
  close(): Promise<void> {
    return this.#scheduler.close();
  }

  /** A thread that has gone holds no key, so a failure here is no fault. */
  async #drop(id: number): Promise<void> {
    await Promise.allSettled(this.#scheduler.seats.map((seat) => this.#scheduler.run({ seat }, () => seat.drop(id))));
  }
}

import { finishedState, type JobState, type Outcome } from "../answers.js";
import { ServiceError } from "../errors.js";

/** How long a service that is shutting down waits for a caller to collect a result. */
const COLLECTION_GRACE_MS = 3000;

/** The jobs of an embedded service: bounded in number, and gone a fixed time after they end. */
export class JobStore {
  readonly #pending = new Set<string>();
  /** In the order in which they ended, which is the order in which they expire. */
  readonly #finished = new Map<string, { state: JobState; endedAt: number }>();
  readonly #collected = new Set<string>();
  readonly #limit: number;
  readonly #ttlMs: number;

  constructor(limit: number, ttlMs: number) {
    this.#limit = limit;
    this.#ttlMs = ttlMs;
  }

  /** A full store makes room by dropping a result that has been read, but never one that has not. */
  add(id: string): void {
    this.#dropExpired();
    if (this.#pending.size + this.#finished.size >= this.#limit) {
      const [collected] = this.#collected;
      if (!collected) throw new ServiceError("busy", "Too many jobs have not been collected; try again shortly.");
      this.#drop(collected);
    }
    this.#pending.add(id);
  }

  finish(id: string, outcome: Outcome): void {
    this.#pending.delete(id);
    this.#finished.set(id, { state: finishedState(outcome), endedAt: performance.now() });
  }

  read(id: string): JobState | undefined {
    if (this.#pending.has(id)) return { status: "pending" };
    this.#dropExpired();
    const job = this.#finished.get(id);
    if (job) this.#collected.add(id);
    return job?.state;
  }

  awaitsCollection(): boolean {
    const since = performance.now() - COLLECTION_GRACE_MS;
    return (
      this.#pending.size > 0 || [...this.#finished].some(([id, job]) => job.endedAt > since && !this.#collected.has(id))
    );
  }

  #dropExpired(): void {
    for (const [id, { endedAt }] of this.#finished) {
      if (performance.now() - endedAt < this.#ttlMs) return;
      this.#drop(id);
    }
  }

  #drop(id: string): void {
    this.#finished.delete(id);
    this.#collected.delete(id);
  }
}

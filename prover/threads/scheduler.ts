import { closedError, type Seat } from "./seat.js";

export interface Claim {
  /** The most threads that the work can use. It gets more than one only when nothing else is waiting for them. */
  most?: number;
  /** Withdraws the claim while it waits. Work that has started runs to its end. */
  signal?: AbortSignal | undefined;
  /** Background work lets the process end under it. */
  background?: boolean;
  /** Waits for this very seat. */
  seat?: Seat;
}

type Work<Result> = (seat: Seat, index: number, count: number) => Promise<Result>;

interface Waiting extends Claim {
  grant(seats: Seat[]): void;
  refuse(reason: unknown): void;
}

/** Lends seats, first come first served. */
export class Scheduler {
  readonly seats: readonly Seat[];
  readonly #idle: Set<Seat>;
  readonly #waiting = new Set<Waiting>();
  #holds = 0;
  #closed = false;

  constructor(seats: Seat[]) {
    this.seats = seats;
    this.#idle = new Set(seats);
  }

  /** Calls `work` once for each seat granted. It settles when all have ended, and each seat is free as soon as it has. */
  run<Result>(claim: Claim, work: Work<Result>): Promise<Result[]> {
    const results = this.#run(claim, work);
    return claim.background ? results : this.holdProcess(results);
  }

  /** Idle threads let the process end. This keeps it running until the promise settles. */
  async holdProcess<Result>(promise: Promise<Result>): Promise<Result> {
    if (this.#holds++ === 0) for (const seat of this.seats) seat.keepAlive(true);
    try {
      return await promise;
    } finally {
      if (--this.#holds === 0) for (const seat of this.seats) seat.keepAlive(false);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const waiting of this.#waiting) waiting.refuse(closedError());
    this.#waiting.clear();
    await Promise.all(this.seats.map((seat) => seat.close()));
  }

  async #run<Result>(claim: Claim, work: Work<Result>): Promise<Result[]> {
    const seats = await this.#claim(claim);
    const parts = seats.map((seat, index) =>
      work(seat, index, seats.length).finally(() => {
        this.#idle.add(seat);
        this.#dispatch();
      }),
    );
    await Promise.allSettled(parts);
    return Promise.all(parts);
  }

  async #claim(claim: Claim): Promise<Seat[]> {
    const { signal } = claim;
    signal?.throwIfAborted();
    if (this.#closed) throw closedError();
    let waiting!: Waiting;
    const granted = new Promise<Seat[]>((grant, refuse) => {
      waiting = { ...claim, grant, refuse };
    });
    const withdraw = (): unknown => this.#waiting.delete(waiting) && waiting.refuse(signal?.reason);
    signal?.addEventListener("abort", withdraw);
    this.#waiting.add(waiting);
    // A burst of calls is seen whole, so that its first proof does not take every thread.
    queueMicrotask(() => this.#dispatch());
    return granted.finally(() => signal?.removeEventListener("abort", withdraw));
  }

  #dispatch(): void {
    for (const waiting of this.#waiting) {
      if (this.#idle.size === 0) break;
      const fairShare = Math.max(1, Math.floor(this.#idle.size / this.#waiting.size));
      // In the pool's order, so that light use starts and warms only the first threads.
      const free = (waiting.seat ? [waiting.seat] : this.seats).filter((seat) => this.#idle.has(seat));
      const seats = free.slice(0, Math.min(waiting.most ?? 1, fairShare));
      if (seats.length === 0) continue;
      for (const seat of seats) this.#idle.delete(seat);
      this.#waiting.delete(waiting);
      waiting.grant(seats);
    }
  }
}

// Builds a key's tables in short steps between proofs.
import type { Bases, Sum } from "../groth16/loaded-key.js";
import { chooseShape, type Table, tableBytes } from "../groth16/tables.js";
import { allocate, SCALAR_BITS } from "../kernel/kernel.js";
import type { Scheduler } from "./scheduler.js";
import type { SharedKey } from "./tasks.js";

/** The bytes that a pool's keys may still spend on tables. */
export interface TableBudget {
  left: number;
}

type Step = [sum: Sum, table: Table, start: number, end: number];

/** About 10 ms of work in G1, which is the longest that a proof waits for a step. */
const STEP_POINTS = 256;
/** One large key leaves room for the small ones after it. */
const LARGEST_PART_OF_BUDGET = 7 / 8;

export class TableBuilder {
  /** Set once every step is done. It stays undefined if the budget has no room. */
  tables: Record<Sum, Table> | undefined;
  readonly #shared: SharedKey;
  readonly #scheduler: Scheduler;
  readonly #budget: TableBudget;
  readonly #planned: Partial<Record<Sum, Table>> = {};
  readonly #steps: Step[] = [];
  readonly #running = new Set<Promise<unknown>>();
  #bytes = 0;

  constructor(shared: SharedKey, scheduler: Scheduler, budget: TableBudget) {
    this.#shared = shared;
    this.#scheduler = scheduler;
    this.#budget = budget;
    const allBases = Object.entries(shared.key.bases) as [Sum, Bases][];
    const rowBytes = allBases.reduce((sum, [, bases]) => sum + tableBytes(bases, 1), 0);
    const maxRows = Math.floor((LARGEST_PART_OF_BUDGET * budget.left) / rowBytes);
    if (maxRows < 2) return;
    for (const [sum, bases] of allBases) {
      const shape = chooseShape(bases.count * SCALAR_BITS, maxRows);
      const table = { ...shape, address: allocate(shared.memory, tableBytes(bases, shape.rows)) };
      this.#planned[sum] = table;
      this.#bytes += tableBytes(bases, shape.rows);
      const points = STEP_POINTS / bases.group;
      for (let start = 0; start < bases.count; start += points) {
        this.#steps.push([sum, table, start, Math.min(start + points, bases.count)]);
      }
    }
    budget.left -= this.#bytes;
  }

  /** Takes one thread at a time, in turn with proofs. A failed step is left for `finish`. */
  startInBackground(): void {
    this.#work(true).catch(() => {});
  }

  async finish(): Promise<void> {
    while (this.#steps.length + this.#running.size > 0) {
      await Promise.all(this.#scheduler.seats.map(() => this.#work(false)));
      await this.#scheduler.holdProcess(Promise.allSettled(this.#running));
    }
  }

  /** Ends the work, and gives the tables' bytes back to the budget. */
  async release(): Promise<void> {
    this.#steps.length = 0;
    this.#budget.left += this.#bytes;
    this.#bytes = 0;
    await this.#scheduler.holdProcess(Promise.allSettled(this.#running));
  }

  async #work(background: boolean): Promise<void> {
    for (let step = this.#steps.pop(); step; step = this.#steps.pop()) await this.#take(step, background);
  }

  async #take(step: Step, background: boolean): Promise<void> {
    const running = this.#scheduler.run({ background }, (seat) => seat.run(this.#shared, "fill", ...step));
    this.#running.add(running);
    try {
      await running;
    } catch (error) {
      this.#steps.push(step);
      throw error;
    } finally {
      this.#running.delete(running);
    }
    if (this.#steps.length + this.#running.size === 0 && this.#bytes > 0) {
      this.tables = this.#planned as Record<Sum, Table>;
    }
  }
}

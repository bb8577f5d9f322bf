// Fair queueing. Each lane (a circuit's callers, say) has a clock that advances by the cost of each task that it starts,
// and the task that would end earliest by those clocks goes next. So busy lanes share the time, not the turns: a large
// proof is followed by as many small ones as fit in its cost, and neither starves.

interface Task {
  cost: number;
  start(): void;
}

interface Lane {
  clock: number;
  waiting: Set<Task>;
}

export class FairQueue {
  readonly #lanes = new Map<string, Lane>();
  #freeSlots: number;
  #clock = 0;

  /** At most `slots` tasks run at once. */
  constructor(slots: number) {
    this.#freeSlots = slots;
  }

  waiting(lane: string): number {
    return this.#lanes.get(lane)?.waiting.size ?? 0;
  }

  /** Rejects as soon as `signal` aborts. A waiting task then leaves its lane; a running one holds its slot to its end. */
  run<T>(laneName: string, cost: number, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const lane = this.#lanes.get(laneName) ?? { clock: 0, waiting: new Set() };
      this.#lanes.set(laneName, lane);
      // A lane earns no credit while it is idle.
      if (lane.waiting.size === 0) lane.clock = Math.max(lane.clock, this.#clock);
      const abandon = (): void => {
        lane.waiting.delete(task);
        reject(signal.reason);
      };
      const task: Task = {
        cost,
        start: async () => {
          try {
            resolve(await work());
          } catch (error) {
            reject(error);
          }
          signal.removeEventListener("abort", abandon);
          this.#freeSlots++;
          this.#startNext();
        },
      };
      signal.addEventListener("abort", abandon, { once: true });
      lane.waiting.add(task);
      this.#startNext();
    });
  }

  #startNext(): void {
    if (this.#freeSlots === 0) return;
    let next: { lane: Lane; task: Task; end: number } | undefined;
    for (const lane of this.#lanes.values()) {
      const [task] = lane.waiting;
      if (task && (!next || lane.clock + task.cost < next.end)) next = { lane, task, end: lane.clock + task.cost };
    }
    if (!next) return;
    next.lane.waiting.delete(next.task);
    next.lane.clock = next.end;
    this.#clock = Math.max(this.#clock, next.end);
    this.#freeSlots--;
    next.task.start();
  }
}

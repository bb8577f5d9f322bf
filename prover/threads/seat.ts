import { errorFromJson, SheepskinError } from "../errors.js";
import type { Answer, Request, SharedKey, Tasks } from "./tasks.js";

/** A worker whose entry file hands its messages to `answer` in tasks.ts. */
export interface Thread {
  post(request: Request): void;
  /** Whether the thread keeps the process running. */
  keepAlive(keep: boolean): void;
  stop(): unknown;
}

export type SpawnThread = (onAnswer: (answer: Answer) => void, onCrash: (cause: unknown) => void) => Thread;

type Outcome<Name extends keyof Tasks> = Promise<Awaited<ReturnType<Tasks[Name]>>>;

export function closedError(): SheepskinError {
  return new SheepskinError("closed", "The prover is closed");
}

/** One place in a pool. A thread that crashes or sticks fails its own task, and the next task gets a new thread. */
export class Seat {
  readonly #spawn: SpawnThread;
  readonly #stuckAfterMs: number;
  readonly #keys = new Set<number>();
  #thread: Thread | undefined;
  #settle: ((answer: Answer) => void) | undefined;
  #closed = false;
  #keepAlive = false;

  constructor(spawn: SpawnThread, stuckAfterMs: number) {
    this.#spawn = spawn;
    this.#stuckAfterMs = stuckAfterMs;
  }

  start(): Thread {
    if (this.#closed) throw closedError();
    if (this.#thread) return this.#thread;
    const thread = this.#spawn(
      (answer) => thread === this.#thread && this.#settle?.(answer),
      (cause) =>
        thread === this.#thread &&
        this.#abandon(new SheepskinError("prover_crashed", "The proving thread crashed", { cause })),
    );
    thread.keepAlive(this.#keepAlive);
    this.#thread = thread;
    return thread;
  }

  keepAlive(keep: boolean): void {
    this.#thread?.keepAlive(keep);
    this.#keepAlive = keep;
  }

  async load(...parameters: Parameters<Tasks["load"]>): Outcome<"load"> {
    const shared = await this.#call("load", ...parameters);
    this.#keys.add(shared.id);
    return shared;
  }

  /** Runs a task on a key, which the thread is sent the first time. */
  async run<Name extends "prove" | "fill" | "verify">(
    shared: SharedKey,
    name: Name,
    ...parameters: Parameters<Tasks[Name]> extends [number, ...infer Rest] ? Rest : never
  ): Outcome<Name> {
    if (!this.#keys.has(shared.id)) {
      await this.#call("attach", shared);
      this.#keys.add(shared.id);
    }
    return this.#call(name, shared.id, ...parameters);
  }

  async drop(id: number): Promise<void> {
    if (this.#keys.delete(id)) await this.#call("drop", id);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#abandon(closedError());
  }

  async #call<Name extends keyof Tasks>(name: Name, ...parameters: unknown[]): Outcome<Name> {
    this.start().post([name, ...parameters] as Request);
    const watched = name === "prove" || name === "verify";
    const watchdog = watched ? setTimeout(() => this.#abandon(this.#stuckError()), this.#stuckAfterMs) : undefined;
    const answer = await new Promise<Answer>((resolve) => {
      this.#settle = resolve;
    });
    clearTimeout(watchdog);
    if ("value" in answer) return answer.value as Awaited<Outcome<Name>>;
    throw "refusal" in answer ? errorFromJson(answer.refusal) : answer.fault;
  }

  #stuckError(): SheepskinError {
    return new SheepskinError("prover_stuck", `The proving thread gave no answer in ${this.#stuckAfterMs} ms`);
  }

  #abandon(fault: SheepskinError): unknown {
    const thread = this.#thread;
    this.#thread = undefined;
    this.#keys.clear();
    this.#settle?.({ fault });
    return thread?.stop();
  }
}

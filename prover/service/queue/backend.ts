import { randomUUID } from "node:crypto";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { BuiltCircuit } from "../../artifacts/built-circuit.js";
import { SheepskinError } from "../../errors.js";
import { finishedState, type JobState, type Outcome } from "../answers.js";
import { type Backend, type CircuitQueue, requireRoom, timedOut } from "../backend.js";
import { explain, ServiceError } from "../errors.js";
import type { Report } from "../local-provers.js";
import type { Logger } from "../log.js";
import type { Metrics } from "../metrics.js";
import type { RedisSettings, Settings } from "../settings.js";
import { QueueCipher } from "./cipher.js";
import { HEARTBEAT_MS, keys, PENDING, PREFIX, PRESENCE_MS, queueName, type Ticket } from "./protocol.js";
import { connect, IMPATIENT, warnIfForgetful } from "./redis.js";

interface Task {
  id: string;
  input: object;
}

/** One circuit's BullMQ queue. */
interface Line {
  circuit: BuiltCircuit;
  queue: Queue<Ticket>;
  /** Tickets that have been given a place and are on their way to Redis. */
  arriving: number;
}

const redisDown = (): ServiceError => new ServiceError("unavailable", "The queue is unreachable; try again shortly.");

/** Hands proofs to `sheepskin worker` processes. protocol.ts says how. */
export class QueueBackend implements Backend {
  readonly #replyTo = keys.replies(randomUUID());
  readonly #waiters = new Map<string, (outcome: Outcome) => void>();
  readonly #lines = new Set<Line>();
  readonly #heartbeat = setInterval(() => this.#announce(), HEARTBEAT_MS).unref();
  #listening = false;

  private constructor(
    private readonly redis: Redis,
    private readonly subscriber: Redis,
    private readonly cipher: QueueCipher,
    private readonly settings: Settings,
    private readonly metrics: Metrics,
    private readonly log: Logger,
  ) {}

  static async connect(to: RedisSettings, settings: Settings, metrics: Metrics, log: Logger): Promise<QueueBackend> {
    const redis = await connect(to.url, IMPATIENT, log);
    const subscriber = await connect(to.url, { ...IMPATIENT, autoResubscribe: false }, log).catch((error) => {
      redis.disconnect();
      throw error;
    });
    const backend = new QueueBackend(redis, subscriber, new QueueCipher(to.key), settings, metrics, log);
    await Promise.all([backend.#listen(), warnIfForgetful(redis, log)]);
    return backend;
  }

  async open(circuit: BuiltCircuit): Promise<CircuitQueue> {
    const queue = new Queue<Ticket>(queueName(circuit, this.cipher), {
      connection: this.redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 100 } },
      // A worker fails a ticket only when Redis fails it. A proof that fails is an outcome like any other.
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true, attempts: 60, backoff: 1000 },
    });
    // The connection reports its own loss, once.
    queue.on("error", () => {});
    await this.#orUnavailable(() => queue.waitUntilReady());
    const line: Line = { circuit, queue, arriving: 0 };
    this.#lines.add(line);
    this.#announce();
    return {
      prove: (inputs, signal, requestId) => this.#prove(line, inputs, signal, requestId),
      submit: (id, input, requestId) => {
        const ticket = { replyTo: this.#replyTo, requestId, keepMs: this.settings.resultTtlMs };
        return this.#enqueue(line, [{ id: this.cipher.alias(id), input }], ticket, this.settings.jobTimeoutMs);
      },
      waiting: () => this.#orUnavailable(() => queue.getWaitingCount()),
      close: async () => {
        this.#lines.delete(line);
        await queue.close();
      },
    };
  }

  async job(id: string): Promise<JobState | undefined> {
    // Redis knows a job only by an alias: its id would let a reader of Redis ask the service for the outcome.
    const task = this.cipher.alias(id);
    const [report, input] = await this.#orUnavailable(() => this.redis.mget(keys.report(task), keys.input(task)));
    if (!report) return undefined;
    if (report !== PENDING) return finishedState(this.cipher.open<Report>(keys.report(task), report).outcome);
    return input ? { status: "pending" } : finishedState({ error: timedOut(this.settings.jobTimeoutMs).toJSON() });
  }

  requireReady(): void {
    if (this.redis.status !== "ready" || !this.#listening) throw redisDown();
  }

  /** Jobs live in Redis, where another service, or this one restarted, finds them. */
  holdsJobs(): boolean {
    return false;
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  async #prove(line: Line, inputs: object[], signal: AbortSignal, requestId: string): Promise<Outcome[]> {
    await this.#requireWorker(line);
    signal.throwIfAborted();
    const tasks = inputs.map((input) => ({ id: this.cipher.alias(randomUUID()), input }));
    const outcomes = tasks.map(({ id }) => new Promise<Outcome>((resolve) => this.#waiters.set(id, resolve)));
    const abandon = (): void => {
      for (const { id } of tasks) this.#settle(id, { error: explain(signal.reason, this.log) });
    };
    signal.addEventListener("abort", abandon);
    try {
      await this.#enqueue(line, tasks, { replyTo: this.#replyTo, requestId, keepMs: 0 }, this.settings.proofTimeoutMs);
      return await Promise.all(outcomes);
    } finally {
      signal.removeEventListener("abort", abandon);
      for (const { id } of tasks) this.#waiters.delete(id);
      if (signal.aborted) this.#withdraw(line, tasks);
    }
  }

  async #requireWorker({ circuit, queue }: Line): Promise<void> {
    if (await this.#orUnavailable(() => this.redis.exists(keys.worker(queue.name)))) return;
    const build = `${circuit.name} with fingerprint ${circuit.fingerprint.slice(0, 12)}`;
    throw new ServiceError("unavailable", `No worker is running that has ${build} and this service's QUEUE_KEY.`);
  }

  #enqueue(line: Line, tasks: Task[], ticket: Ticket, timeoutMs: number): Promise<void> {
    return this.#orUnavailable(async () => {
      const waiting = await line.queue.getWaitingCount();
      requireRoom(line.circuit.name, waiting + line.arriving + tasks.length, this.settings.queueLimit);
      line.arriving += tasks.length;
      try {
        const writes = tasks.flatMap(({ id, input }) => [
          this.redis.set(keys.input(id), this.cipher.seal(keys.input(id), input), "PX", timeoutMs),
          ticket.keepMs > 0 && this.redis.set(keys.report(id), PENDING, "PX", timeoutMs + ticket.keepMs),
        ]);
        await Promise.all(writes);
        await line.queue.addBulk(tasks.map(({ id }) => ({ name: "prove", data: ticket, opts: { jobId: id } })));
      } finally {
        line.arriving -= tasks.length;
      }
    });
  }

  /** Frees the places of a caller that has gone. If Redis is down, the inputs expire instead. */
  #withdraw({ queue }: Line, tasks: Task[]): void {
    void Promise.allSettled(tasks.flatMap(({ id }) => [this.redis.del(keys.input(id)), queue.remove(id)]));
  }

  async #listen(): Promise<void> {
    const subscribe = async (): Promise<void> => {
      try {
        await this.subscriber.subscribe(this.#replyTo);
        this.#listening = true;
      } catch (error) {
        this.log.warn({ reason: (error as Error).message }, "cannot listen for outcomes on Redis");
        this.subscriber.disconnect(true);
      }
    };
    // An outcome published during an outage is gone, so those who wait are told at once.
    const failWaiters = (): void => {
      for (const id of this.#waiters.keys()) this.#settle(id, { error: redisDown().toJSON() });
    };
    this.redis.on("close", failWaiters);
    this.subscriber.on("close", () => {
      this.#listening = false;
      failWaiters();
    });
    this.subscriber.on("ready", subscribe);
    this.subscriber.on("message", (_channel, message) => this.#receive(message));
    await subscribe();
  }

  #receive(message: string): void {
    const [id = "", sealed = ""] = message.split(" ");
    try {
      const { circuit, outcome, timings } = this.cipher.open<Report>(keys.report(id), sealed);
      this.metrics.countProof(circuit, outcome, timings);
      this.#settle(id, outcome);
    } catch (error) {
      this.log.warn({ err: error }, "ignored an outcome that no worker sealed");
    }
  }

  #settle(id: string, outcome: Outcome): void {
    this.#waiters.get(id)?.(outcome);
    this.#waiters.delete(id);
  }

  /** Lets a worker with another build say so. The traffic also shows up a connection that has silently died. */
  #announce(): void {
    void Promise.allSettled([
      this.subscriber.ping(),
      ...[...this.#lines].map(({ circuit, queue }) =>
        this.redis.set(keys.served(circuit.name), queue.name, "PX", PRESENCE_MS),
      ),
    ]);
  }

  async #orUnavailable<T>(command: () => Promise<T>): Promise<T> {
    this.requireReady();
    try {
      return await command();
    } catch (error) {
      if (error instanceof SheepskinError) throw error;
      // Redis sees nothing in clear, so what it says is safe to log.
      this.log.warn({ reason: (error as Error).message }, "a Redis command failed");
      throw redisDown();
    }
  }
}

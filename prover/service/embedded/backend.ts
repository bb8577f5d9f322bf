import type { BuiltCircuit } from "../../artifacts/built-circuit.js";
import type { JobState, Outcome } from "../answers.js";
import { type Backend, type CircuitQueue, requireRoom, timedOut } from "../backend.js";
import { LocalProvers } from "../local-provers.js";
import type { Logger } from "../log.js";
import type { Metrics } from "../metrics.js";
import type { Settings } from "../settings.js";
import { JobStore } from "./job-store.js";

/** Proves on this process's own threads, and keeps jobs in its memory. */
export class EmbeddedBackend implements Backend {
  readonly #provers: LocalProvers;
  readonly #jobs: JobStore;
  readonly #settings: Settings;
  readonly #metrics: Metrics;

  constructor(settings: Settings, metrics: Metrics, log: Logger) {
    this.#provers = new LocalProvers(settings, log);
    this.#jobs = new JobStore(settings.storedJobLimit, settings.resultTtlMs);
    this.#settings = settings;
    this.#metrics = metrics;
  }

  async open(circuit: BuiltCircuit): Promise<CircuitQueue> {
    const { queueLimit, jobTimeoutMs } = this.#settings;
    const prover = await this.#provers.open(circuit);
    const prove = async (input: object, signal: AbortSignal, requestId: string): Promise<Outcome> => {
      const { outcome, timings } = await prover.prove(input, signal, requestId);
      this.#metrics.countProof(circuit.name, outcome, timings);
      return outcome;
    };
    return {
      prove: async (inputs, signal, requestId) => {
        requireRoom(circuit.name, prover.waiting() + inputs.length, queueLimit);
        return Promise.all(inputs.map((input) => prove(input, signal, requestId)));
      },
      submit: async (id, input, requestId) => {
        requireRoom(circuit.name, prover.waiting() + 1, queueLimit);
        this.#jobs.add(id);
        const deadline = new AbortController();
        const timer = setTimeout(() => deadline.abort(timedOut(jobTimeoutMs)), jobTimeoutMs).unref();
        void prove(input, deadline.signal, requestId).then((outcome) => {
          clearTimeout(timer);
          this.#jobs.finish(id, outcome);
        });
      },
      waiting: async () => prover.waiting(),
      close: prover.close,
    };
  }

  async job(id: string): Promise<JobState | undefined> {
    return this.#jobs.read(id);
  }

  /** The pool replaces its own threads, so there is no outage to report. */
  requireReady(): void {}

  holdsJobs(): boolean {
    return this.#jobs.awaitsCollection();
  }

  close(): Promise<void> {
    return this.#provers.close();
  }
}

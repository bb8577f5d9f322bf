import type { BuiltCircuit } from "../artifacts/built-circuit.js";
import { SheepskinError } from "../errors.js";
import { toCalldata } from "../groth16/proof.js";
import { createPool, type Pool } from "../threads/node-pool.js";
import { namePublicSignals } from "../witness/circuit-info.js";
import type { Outcome } from "./answers.js";
import { explain, ServiceError } from "./errors.js";
import { FairQueue } from "./fair-queue.js";
import type { Logger } from "./log.js";
import type { Timings } from "./metrics.js";
import type { Settings } from "./settings.js";

export interface Report {
  circuit: string;
  outcome: Outcome;
  timings: Timings;
}

export interface LocalProver {
  /** Never rejects: a failure is the report's outcome. */
  prove(input: object, signal: AbortSignal, requestId: string): Promise<Report>;
  waiting(): number;
  /** Waits for the proofs that have been asked for. */
  close(): Promise<void>;
}

/** What a proof costs whatever its size, in constraints. */
const FIXED_COST = 100;
const LOST_THREAD = ["prover_crashed", "prover_stuck", "closed"];

/** This process's proving threads, shared fairly between circuits. */
export class LocalProvers {
  /** How many proofs the pool holds at once. */
  readonly slots: number;
  readonly #pool: Pool;
  readonly #queue: FairQueue;
  readonly #log: Logger;

  constructor({ threads, tableBudgetBytes, stuckAfterMs }: Settings, log: Logger) {
    this.#pool = createPool({ threads, tableBudgetBytes, stuckAfterMs });
    // The spare one shows the pool that it is under load, when a proof a thread beats splitting each over all of them.
    this.slots = this.#pool.threads + 1;
    this.#queue = new FairQueue(this.slots);
    this.#log = log;
  }

  async open(circuit: BuiltCircuit): Promise<LocalProver> {
    const { name, zkey, wasm, constraints } = circuit;
    const prover = await this.#pool.load({ zkey, wasm });
    const unfinished = new Set<Promise<Outcome>>();

    const attempt = async (input: object, signal: AbortSignal, reqId: string, timings: Timings): Promise<Outcome> => {
      const queuedAt = performance.now();
      try {
        const result = await this.#queue.run(name, FIXED_COST + constraints, signal, () => {
          timings.queue = performance.now() - queuedAt;
          return prover.prove(input, {
            signal,
            onTimings: ({ witnessMs, proveMs }) => Object.assign(timings, { witness: witnessMs, prove: proveMs }),
          });
        });
        return { ...result, signals: namePublicSignals(circuit, result.publicSignals), calldata: toCalldata(result) };
      } catch (error) {
        const log = this.#log.child({ reqId, circuit: name });
        return { error: explain(asRefusal(error, log), log) };
      }
    };

    return {
      async prove(input, signal, requestId) {
        const timings: Timings = {};
        const outcome = attempt(input, signal, requestId, timings);
        unfinished.add(outcome);
        return { circuit: name, outcome: await outcome.finally(() => unfinished.delete(outcome)), timings };
      },
      waiting: () => this.#queue.waiting(name),
      async close() {
        await Promise.all(unfinished);
        await prover.close();
      },
    };
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}

/** The loss of a thread says nothing against the input, so the caller is told to try again. */
function asRefusal(error: unknown, log: Logger): unknown {
  if (!(error instanceof SheepskinError) || !LOST_THREAD.includes(error.code)) return error;
  log.warn({ code: error.code }, "lost a proving thread");
  return new ServiceError("unavailable", `${error.message}; try again.`);
}

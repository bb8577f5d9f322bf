// Every label is one of the service's own words (a circuit, a route's pattern, an error code), never a caller's.
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Outcome } from "./answers.js";

/** Milliseconds spent in each phase that the work reached. */
export type Timings = Partial<Record<"queue" | "witness" | "prove" | "verify", number>>;

const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

// These watch the whole process and cannot be stopped, so all services in it share them.
const processRegistry = new Registry();
collectDefaultMetrics({ register: processRegistry });

export class Metrics {
  readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  readonly #registry = new Registry();
  readonly #requests = new Histogram({
    name: "sheepskin_http_request_seconds",
    help: "Time to answer a request. Status 499 means that the caller hung up.",
    labelNames: ["method", "route", "status"],
    buckets: BUCKETS,
    registers: [this.#registry],
  });
  readonly #phases = new Histogram({
    name: "sheepskin_phase_seconds",
    help: "Time in each phase: queue, witness, prove, verify.",
    labelNames: ["circuit", "phase"],
    buckets: BUCKETS,
    registers: [this.#registry],
  });
  readonly #proofs = new Counter({
    name: "sheepskin_proofs_total",
    help: "Admitted proofs by outcome: proved, or an error code.",
    labelNames: ["circuit", "outcome"],
    registers: [this.#registry],
  });
  readonly #depth = new Gauge({
    name: "sheepskin_queue_depth",
    help: "Proofs that wait for a prover.",
    labelNames: ["circuit"],
    registers: [this.#registry],
  });

  countRequest(method: string, route: string, status: number, ms: number): void {
    this.#requests.observe({ method, route, status }, ms / 1000);
  }

  countProof(circuit: string, outcome: Outcome, timings: Timings): void {
    this.#proofs.inc({ circuit, outcome: outcomeLabel(outcome) });
    this.time(circuit, timings);
  }

  time(circuit: string, timings: Timings): void {
    for (const [phase, ms] of Object.entries(timings)) this.#phases.observe({ circuit, phase }, ms / 1000);
  }

  async render(depths: Map<string, number>): Promise<string> {
    this.#depth.reset();
    for (const [circuit, depth] of depths) this.#depth.set({ circuit }, depth);
    return `${await this.#registry.metrics()}\n${await processRegistry.metrics()}`;
  }
}

export function outcomeLabel(outcome: Outcome): string {
  return "error" in outcome ? outcome.error.code : "proved";
}

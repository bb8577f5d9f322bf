import type { BuiltCircuit } from "../artifacts/built-circuit.js";
import { loadVerifier, type Verifier } from "../load-verifier.js";
import type { Backend, CircuitQueue } from "./backend.js";
import { ServiceError } from "./errors.js";

/** A circuit with all that its routes need, always of one build. */
export interface ServedCircuit {
  circuit: BuiltCircuit;
  queue: CircuitQueue;
  verifier: Verifier;
}

/** The circuits on offer. */
export class Catalogue {
  readonly #backend: Backend;
  #served = new Map<string, ServedCircuit>();
  #lastReplacement: Promise<unknown> = Promise.resolve();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  all(): ServedCircuit[] {
    return [...this.#served.values()];
  }

  get(name: string): ServedCircuit {
    const served = this.#served.get(name);
    if (served) return served;
    const names = [...this.#served.keys()].join(", ") || "none";
    throw new ServiceError("not_found", `No circuit has that name. This service has: ${names}.`);
  }

  /** All or nothing. Unchanged circuits stay warm, and a proof already admitted ends on the build that it began on. */
  replace(circuits: BuiltCircuit[]): Promise<void> {
    const replacement = this.#lastReplacement.then(() => this.#swap(circuits));
    this.#lastReplacement = replacement.catch(() => {});
    return replacement;
  }

  async #swap(circuits: BuiltCircuit[]): Promise<void> {
    const before = this.all();
    const after = new Map<string, ServedCircuit>();
    try {
      for (const circuit of circuits) after.set(circuit.name, await this.#serve(circuit));
      this.#served = after;
    } finally {
      const unused = [...before, ...after.values()].filter((served) => !this.all().includes(served));
      await Promise.all([...new Set(unused)].map(({ queue }) => queue.close()));
    }
  }

  async #serve(circuit: BuiltCircuit): Promise<ServedCircuit> {
    const current = this.#served.get(circuit.name);
    if (current && current.circuit.fingerprint === circuit.fingerprint) return current;
    return { circuit, verifier: await loadVerifier(circuit.verificationKey), queue: await this.#backend.open(circuit) };
  }
}

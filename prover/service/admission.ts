import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { FastifyReply } from "fastify";
import { errorFromJson, InputError } from "../errors.js";
import type { ProofResult } from "../groth16/proof.js";
import { parseSignals } from "../witness/signals.js";
import type { Outcome, ProofAnswer } from "./answers.js";
import { requireRoom, timedOut } from "./backend.js";
import type { Catalogue } from "./catalogue.js";
import { ServiceError } from "./errors.js";
import { FairQueue } from "./fair-queue.js";
import type { Metrics } from "./metrics.js";
import type { Settings } from "./settings.js";

const JOB_ID_BYTES = 16;

/** The way in for all costly work. A malformed input takes no place in a queue, and a caller that leaves gives up its own. */
export class Admission {
  /** Pairings run on the event loop, so they take turns with everything else on it. */
  readonly #verifications = new FairQueue(1);
  readonly #waitingCallers = new Set<AbortController>();

  constructor(
    private readonly catalogue: Catalogue,
    private readonly settings: Settings,
    private readonly metrics: Metrics,
  ) {}

  async prove(reply: FastifyReply, name: string, input: unknown): Promise<ProofAnswer> {
    const [outcome] = (await this.proveEach(reply, name, [input])) as [Outcome];
    if ("error" in outcome) throw errorFromJson(outcome.error);
    return outcome;
  }

  async proveEach(reply: FastifyReply, name: string, inputs: unknown[]): Promise<Outcome[]> {
    const { circuit, queue } = this.catalogue.get(name);
    const refusals = inputs.map((input) => {
      try {
        return void parseSignals(circuit.inputs, input);
      } catch (error) {
        if (error instanceof InputError) return { error: error.toJSON() };
        throw error;
      }
    });
    const wellFormed = inputs.filter((_input, index) => !refusals[index]) as object[];
    const proveAll = (signal: AbortSignal): Promise<Outcome[]> => {
      // Each proof of a batch listens.
      if (wellFormed.length > 1) setMaxListeners(0, signal);
      return queue.prove(wellFormed, signal, reply.request.id);
    };
    const outcomes = wellFormed.length === 0 ? [] : await this.#whileWanted(reply, proveAll);
    return refusals.map((refusal) => refusal ?? (outcomes.shift() as Outcome));
  }

  /** Returns the job's id. */
  async submit(reply: FastifyReply, name: string, input: object): Promise<string> {
    const { circuit, queue } = this.catalogue.get(name);
    parseSignals(circuit.inputs, input);
    const id = randomBytes(JOB_ID_BYTES).toString("hex");
    await queue.submit(id, input, reply.request.id);
    return id;
  }

  async verify(reply: FastifyReply, name: string, { proof, publicSignals }: ProofResult): Promise<boolean> {
    const { verifier } = this.catalogue.get(name);
    requireRoom(name, this.#verifications.waiting(name) + 1, this.settings.queueLimit);
    return this.#whileWanted(reply, (signal) =>
      this.#verifications.run(name, 1, signal, async () => {
        await nextTurn();
        const start = performance.now();
        const valid = verifier.verify(proof, publicSignals);
        this.metrics.time(name, { verify: performance.now() - start });
        return valid;
      }),
    );
  }

  /** Ends the wait of every caller with `reason`. */
  turnAway(reason: ServiceError): void {
    for (const caller of this.#waitingCallers) caller.abort(reason);
  }

  /** Runs `work` with a signal that aborts at the deadline, or when the caller hangs up. */
  async #whileWanted<T>({ raw: response }: FastifyReply, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { proofTimeoutMs } = this.settings;
    const wanted = new AbortController();
    const hangUp = (): void => wanted.abort(new ServiceError("unavailable", "The caller hung up."));
    const deadline = setTimeout(() => wanted.abort(timedOut(proofTimeoutMs)), proofTimeoutMs);
    response.once("close", hangUp);
    if (response.destroyed) hangUp();
    this.#waitingCallers.add(wanted);
    try {
      return await work(wanted.signal);
    } finally {
      this.#waitingCallers.delete(wanted);
      clearTimeout(deadline);
      response.off("close", hangUp);
    }
  }
}

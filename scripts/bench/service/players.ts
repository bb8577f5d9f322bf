import { setTimeout as pause } from "node:timers/promises";
import { commit } from "../../../games/common/commitment.js";
import { SheepskinError } from "../../../prover/errors.js";
import { randomScalar } from "../../../prover/groth16/bn254.js";
import type { ProofResult } from "../../../prover/groth16/proof.js";
import type { Verifier } from "../../../prover/groth16/verify.js";
import type { Answer, Connections } from "./connections.js";

const CLIENTS = 16;
const HEALTH_EVERY_MS = 10;
const SALT = randomScalar();

/** Each request has a context of its own, which is public, so no answer fits two requests. */
export function moveInput(context: number): { context: number; move: number; salt: string } {
  return { context, move: 1 + (context % 3), salt: `${SALT + BigInt(context)}` };
}

/** Proves moves over HTTP, and keeps the proofs to check when the clock has stopped. */
export class Players {
  readonly #proved = new Map<number, string>();
  #contexts = 0;

  constructor(private readonly server: Connections) {}

  get proofs(): number {
    return this.#proved.size;
  }

  /** Resolves to a proof or a refusal. Anything else ends the benchmark. */
  async play(): Promise<Answer> {
    const context = this.#contexts++;
    const answer = await this.server.call("/v1/circuits/rpsCommit/prove", { input: moveInput(context) });
    if (answer.status === 200) this.#proved.set(context, answer.body);
    else if (answer.status !== 429 && answer.status !== 503) throw fault(`${answer.status} ${answer.body}`);
    return answer;
  }

  /** Proofs a second, from clients that each ask again as soon as they are answered. */
  async throughput(ms: number): Promise<number> {
    const [start, before] = [performance.now(), this.proofs];
    const client = async (): Promise<void> => {
      while (performance.now() - start < ms) await this.play();
    };
    await Promise.all(Array.from({ length: CLIENTS }, client));
    return (1000 * (this.proofs - before)) / (performance.now() - start);
  }

  /** Throws unless every proof is valid and is of its own request. Returns how many there were. */
  check(verifier: Verifier): number {
    for (const [context, body] of this.#proved) {
      const { proof, publicSignals }: ProofResult = JSON.parse(body);
      const { move, salt } = moveInput(context);
      if (publicSignals.join() !== `${commit(context, move, salt)},${context}`) throw fault("another request's proof");
      if (!verifier.verify(proof, publicSignals)) throw fault("an invalid proof");
    }
    return this.proofs;
  }
}

/** What `load` resolves to, and the time of each /health call that was made meanwhile. */
export async function watchHealth<Result>(server: Connections, load: Promise<Result>): Promise<[Result, number[]]> {
  let loaded = true;
  const probe = async (): Promise<number[]> => {
    const times: number[] = [];
    while (loaded) {
      const { status, ms } = await server.call("/health");
      if (status !== 200) throw fault(`${status} to /health`);
      times.push(ms);
      await pause(HEALTH_EVERY_MS);
    }
    return times;
  };
  const stop = (): void => {
    loaded = false;
  };
  return Promise.all([load.finally(stop), probe()]);
}

function fault(what: string): SheepskinError {
  return new SheepskinError("bench", `The server answered with ${what}`);
}

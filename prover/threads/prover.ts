import { ArtifactError, InputError, SheepskinError } from "../errors.js";
import { abandonMeeting, MAX_SHARES, meetingBytes, wipeMeeting } from "../groth16/meeting.js";
import type { Proof, ProofResult, ProofSource, VerificationKey } from "../groth16/proof.js";
import { freshBlinding } from "../groth16/prove.js";
import type { Verifier } from "../groth16/verify.js";
import { readWtns } from "../groth16/wtns.js";
import { type Address, allocate } from "../kernel/kernel.js";
import type { FieldElement } from "../witness/field-element.js";
import type { Scheduler } from "./scheduler.js";
import { closedError } from "./seat.js";
import { type TableBudget, TableBuilder } from "./table-builder.js";
import type { Secret, SharedKey, Timings } from "./tasks.js";

export interface ProveOptions {
  /** Withdraws a proof that is still waiting for a thread. */
  signal?: AbortSignal | undefined;
  onTimings?: ((timings: Timings) => void) | undefined;
}

export interface Checking {
  /** This key's verifier in the caller's thread, which then verifies in place of the pool's threads. */
  verifier?: Promise<Verifier>;
  /** The wasm and the zkey are known to be from one build, so the first proof is not verified. */
  matched?: boolean;
}

/** Tables cost about ten proofs to build, so a script that proves once or twice never starts them. */
const PROOFS_BEFORE_TABLES = 2;

/** Proves and verifies with one key, on a pool's threads. */
export class Prover implements ProofSource {
  readonly verificationKey: VerificationKey;
  readonly #scheduler: Scheduler;
  readonly #budget: TableBudget;
  readonly #onClose: () => Promise<void>;
  readonly #checking: Checking;
  readonly #freeMeetings: Address[] = [];
  readonly #calls = new Set<Promise<unknown>>();
  #shared: SharedKey | undefined;
  #tables: TableBuilder | undefined;
  #proofs = 0;

  constructor(
    shared: SharedKey,
    scheduler: Scheduler,
    budget: TableBudget,
    onClose: () => Promise<void>,
    checking: Checking,
  ) {
    this.verificationKey = shared.verificationKey;
    this.#shared = shared;
    this.#scheduler = scheduler;
    this.#budget = budget;
    this.#onClose = onClose;
    this.#checking = checking;
  }

  /** Throws InputError for a malformed input, and RuleError for one that breaks a constraint. */
  prove(input: object, options: ProveOptions = {}): Promise<ProofResult> {
    return this.#call(async (shared) => {
      if (!shared.witnessProgram) {
        throw new ArtifactError("This prover has no wasm to calculate a witness with. Load one, or use proveWitness");
      }
      // The caller may reuse its object while the proof waits for a thread.
      return this.#prove(shared, { input: copyInput(input) }, options);
    });
  }

  /** Proves the witness in the bytes of a wtns file. */
  proveWitness(wtns: Uint8Array, options: ProveOptions = {}): Promise<ProofResult> {
    return this.#call(async (shared) => this.#prove(shared, { witness: new Uint8Array(readWtns(wtns)) }, options));
  }

  /** False for a proof that is well formed but wrong. Throws InputError for one that is malformed. */
  verify(proof: Proof, publicSignals: readonly FieldElement[]): Promise<boolean> {
    return this.#call(async (shared) => this.#verify(shared, copyInput(proof), copyInput(publicSignals)));
  }

  /** Builds the key's tables now, on every thread. Otherwise they are built in the background, after two proofs. */
  warm(): Promise<void> {
    return this.#call(async (shared) => {
      this.#tables ??= new TableBuilder(shared, this.#scheduler, this.#budget);
      await this.#tables.finish();
    });
  }

  /** Lets the calls under way finish, then frees the key. A process ends by itself without this. */
  async close(): Promise<void> {
    if (!this.#shared) return;
    this.#shared = undefined;
    await Promise.allSettled(this.#calls);
    await this.#tables?.release();
    this.#tables = undefined;
    await this.#onClose();
  }

  #call<Result>(work: (shared: SharedKey) => Promise<Result>): Promise<Result> {
    if (!this.#shared) return Promise.reject(closedError());
    const call = work(this.#shared).finally(() => this.#calls.delete(call));
    this.#calls.add(call);
    return call;
  }

  async #verify(shared: SharedKey, proof: Proof, publicSignals: readonly unknown[]): Promise<boolean> {
    const { verifier } = this.#checking;
    if (verifier) return (await verifier).verify(proof, publicSignals);
    const [valid] = await this.#scheduler.run({}, (seat) => seat.run(shared, "verify", proof, publicSignals));
    return valid === true;
  }

  async #prove(shared: SharedKey, secret: Secret, { signal, onTimings }: ProveOptions): Promise<ProofResult> {
    const { result, timings } = await this.#proveInShares(shared, secret, signal);
    // A zkey does not say which circuit it is for, so the only test of a witness against it is the proof itself.
    const untested = this.#proofs === 0 && !this.#checking.matched;
    if (untested && !(await this.#verify(shared, result.proof, result.publicSignals))) {
      const source =
        "input" in secret ? "The wasm and the zkey are" : "The witness breaks a constraint, or it and the zkey are";
      throw new ArtifactError(`${source} from different builds: the proof does not verify`);
    }
    if (++this.#proofs > PROOFS_BEFORE_TABLES && !this.#tables) {
      this.#tables = new TableBuilder(shared, this.#scheduler, this.#budget);
      this.#tables.startInBackground();
    }
    onTimings?.(timings);
    return result;
  }

  async #proveInShares(
    shared: SharedKey,
    secret: Secret,
    signal: AbortSignal | undefined,
  ): Promise<{ result: ProofResult; timings: Timings }> {
    const blinding = freshBlinding();
    const { memory, key } = shared;
    let meeting: Address | undefined;
    let reusable = true;
    try {
      const parts = await this.#scheduler.run({ most: MAX_SHARES, signal }, async (seat, index, count) => {
        meeting ??= this.#freeMeetings.pop() ?? allocate(memory, meetingBytes(key.domainSize));
        const share = { index, count, blinding, meeting, tables: this.#tables?.tables };
        return seat.run(shared, "prove", secret, share).catch((error: unknown) => {
          abandonMeeting(memory, share.meeting);
          // A thread that was given up on may still be writing to the meeting.
          if (error instanceof SheepskinError && error.code === "prover_stuck") reusable = false;
          throw error;
        });
      });
      return parts.find((part) => part !== undefined) as { result: ProofResult; timings: Timings };
    } finally {
      if (meeting !== undefined) {
        wipeMeeting(memory, meeting, key.domainSize);
        if (reusable) this.#freeMeetings.push(meeting);
      }
    }
  }
}

function copyInput<Value>(value: Value): Value {
  try {
    return structuredClone(value);
  } catch {
    // The cloning error would quote the value, which may be a secret.
    throw new InputError("The input must be plain data: objects, arrays, strings, numbers and bigints");
  }
}

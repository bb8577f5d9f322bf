import { verifierName } from "../../prover/deployment/plan.js";
import { InputError } from "../../prover/errors.js";
import { type ProofResult, toCalldata } from "../../prover/groth16/proof.js";
import { createPool, type Pool, type Prover } from "../../prover/index.js";

export interface TestKey {
  /** The circuit's name in `verifierSource`. */
  name: string;
  zkey: Uint8Array;
  verifierSource: string;
}

type Verify = (...calldata: unknown[]) => Promise<boolean>;

let pool: Pool | undefined;

/** Proves and verifies for one circuit. Keys, threads and the EVM start only when a test needs them. */
export class Proving {
  readonly #makeKey: () => Promise<TestKey>;
  readonly #wasm: Uint8Array;
  readonly #cache: string;
  #key: Promise<TestKey> | undefined;
  #prover: Promise<Prover> | undefined;
  #verifier: Promise<Verify> | undefined;

  constructor(makeKey: () => Promise<TestKey>, wasm: Uint8Array, cache: string) {
    this.#makeKey = makeKey;
    this.#wasm = wasm;
    this.#cache = cache;
  }

  async prove(input: object): Promise<ProofResult> {
    return (await this.#loadProver()).prove(input);
  }

  async verifyOnEvm(result: ProofResult): Promise<boolean> {
    const { nPublic } = (await this.#loadProver()).verificationKey;
    const given = result.publicSignals.length;
    if (given !== nPublic) throw new InputError(`The verifier takes ${nPublic} public signals, not ${given}`);
    this.#verifier ??= this.#deployVerifier();
    return (await this.#verifier)(...toCalldata(result));
  }

  #loadKey(): Promise<TestKey> {
    this.#key ??= this.#makeKey();
    return this.#key;
  }

  #loadProver(): Promise<Prover> {
    this.#prover ??= this.#loadKey().then(({ zkey }) => {
      // A runner already has a process on each core, and a test makes too few proofs to win back what tables cost.
      pool ??= createPool({ threads: 1, tableBudgetBytes: 0 });
      return pool.load({ zkey, wasm: this.#wasm });
    });
    return this.#prover;
  }

  async #deployVerifier(): Promise<Verify> {
    const [key, { TestChain }, { compileVerifiers }] = await Promise.all([
      this.#loadKey(),
      import("../chain/test-chain.js"),
      import("../contracts/verifiers.js"),
    ]);
    const chain = await TestChain.start(await compileVerifiers([key], { cache: this.#cache }));
    return (await chain.deploy(verifierName(key.name))).getFunction("verifyProof");
  }
}

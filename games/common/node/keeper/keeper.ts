import type { BaseContract } from "ethers";
import type { Kept } from "../../../../generated/contracts/index.js";
import { SheepskinError } from "../../../../prover/errors.js";
import { randomScalar } from "../../../../prover/groth16/bn254.js";
import { runSteps, type Step } from "../../bot-loop.js";
import { type BlockHeader, readBlock } from "../../chain.js";
import type { ContractClient } from "../../contract-client.js";
import { requestSeed, secretCommitment } from "../../keeper-value.js";
import type { KeeperContext } from "../game.js";
import type { Duty, DutyFinder } from "./duty.js";
import { Outbox } from "./outbox.js";

export interface KeeperOptions extends Omit<KeeperContext, "serviceUrl"> {
  stuckAfterMs?: number | undefined;
}

export interface Keeper {
  /** The secret that is committed now. */
  secret(): Promise<bigint>;
  stop(): Promise<void>;
}

/** Nodes promise to hold this many pending transactions for one account. */
const BATCH = 16;
const STUCK_AFTER_MS = 30_000;
/** With no new block, look again this often all the same. A duty that failed waits as long. */
const RETRY_MS = 2000;
/** The contract's state may change between the estimate and the block. */
const GAS_HEADROOM = 100_000n;
const WITHDRAW_GAS = 40_000n;

/** Keepers that share a signer take turns, each with the account to itself until its transactions are mined. */
const turns = new WeakMap<object, Promise<unknown>>();

/**
 * Serves a contract that inherits `Kept`, and resolves once its secret is committed. A pass waits until the account
 * has nothing in flight, reads the duties at the newest block, and sends them under the nonces that follow that block.
 * So nothing is done twice: a pass that saw an old block finds its nonces used. Nothing is remembered between passes,
 * so a crash, a dropped connection or a reorg costs only another pass.
 */
export async function startKeeper(
  client: ContractClient<BaseContract>,
  options: KeeperOptions,
  findDuties: DutyFinder,
): Promise<Keeper> {
  const stopping = new AbortController();
  const signal = AbortSignal.any([options.signal, stopping.signal]);
  const loop = new KeeperLoop(client, { ...options, signal }, findDuties);
  const steps = { pollMs: client.pollMs, settle: async (): Promise<void> => undefined };
  const onError = (error: unknown): void => options.log(`will try again: ${(error as Error).message}`);

  await runSteps(steps, async () => ((await loop.isReady()) ? "done" : loop.pass()), { signal, onError });
  // Once it has started, nothing is fatal: every missed answer costs money, and the operator may yet mend the cause.
  const persist = (): Promise<Step> => loop.pass().catch((cause) => Promise.reject(new Error(cause.message)));
  const running = runSteps(steps, persist, { signal, onError });
  return {
    secret: () => client.read(async (at) => loop.secretOf(await loop.kept.secretCommitment(at))),
    async stop() {
      stopping.abort();
      await running;
    },
  };
}

class KeeperLoop {
  readonly kept: Kept;
  readonly #client: ContractClient<BaseContract>;
  readonly #options: KeeperOptions;
  readonly #findDuties: DutyFinder;
  readonly #outbox: Outbox;
  /** Committed if the contract has no secret, or if the operator asks for a new one. */
  readonly #freshSecret = randomScalar();
  readonly #freshCommitment = secretCommitment(this.#freshSecret);
  readonly #failedAt = new Map<string, number>();
  #quietAt = { hash: "", time: 0 };

  constructor(client: ContractClient<BaseContract>, options: KeeperOptions, findDuties: DutyFinder) {
    const { signer, signal, log, stuckAfterMs = STUCK_AFTER_MS } = options;
    this.kept = client.contract as Kept;
    this.#client = client;
    this.#options = options;
    this.#findDuties = findDuties;
    this.#outbox = new Outbox(signer, { pollMs: client.pollMs, stuckAfterMs, signal, log });
  }

  /** Whether the secret is in place. Throws if this account or this store cannot serve the contract. */
  isReady(): Promise<boolean> {
    const { player } = this.#client;
    return this.#client.read(async (at) => {
      const keeper = await this.kept.keeper(at);
      if (keeper !== player) {
        throw new SheepskinError("invalid_input", `The keeper's account is ${keeper}, but this key is for ${player}.`);
      }
      const commitment = await this.kept.secretCommitment(at);
      if (await this.#shouldCommit(commitment, at)) {
        if ((await this.#client.provider.getBalance(player, at.blockTag)) > 0n) return false;
        throw new SheepskinError("invalid_input", `The keeper's account, ${player}, has no ETH for gas.`);
      }
      await this.secretOf(commitment);
      return true;
    });
  }

  async secretOf(commitment: bigint): Promise<bigint> {
    const stored = await this.#client.secretOf(commitment).catch((error) => {
      if (error?.code !== "secret_missing") throw error;
    });
    const secret = /^\d+$/.test(stored?.secret ?? "") ? BigInt(stored?.secret ?? 0) : undefined;
    if (secret !== undefined && secretCommitment(secret) === commitment) return secret;
    throw new SheepskinError(
      "secret_missing",
      `The secret that ${this.#client.deployed.address} is committed to is ${stored ? "damaged" : "not"} in this ` +
        "store. Restore it from a backup, or wait until nothing is open and start with --replace-secret.",
    );
  }

  async pass(): Promise<Step> {
    const { hash } = await this.#client.head();
    if (hash === this.#quietAt.hash && performance.now() - this.#quietAt.time < RETRY_MS) return "waiting";
    const { signer } = this.#options;
    const turn = (turns.get(signer) ?? Promise.resolve()).then(() => this.#client.explained(() => this.#takeTurn()));
    turns.set(signer, Promise.allSettled([turn]));
    return turn;
  }

  async #takeTurn(): Promise<Step> {
    const client = this.#client;
    await this.#outbox.drain();
    const head = await client.head();
    const duties = await this.#dutiesAt(head);
    for (const [name, time] of this.#failedAt) if (performance.now() - time >= RETRY_MS) this.#failedAt.delete(name);
    const due = duties.filter(
      ({ name, after = 0 }) => after <= client.confirmedBlock(head) && !this.#failedAt.has(name),
    );
    if (due.length === 0) {
      this.#quietAt = { hash: head.hash, time: performance.now() };
      return "waiting";
    }

    const first = await client.provider.getTransactionCount(client.player, head.number);
    let nonce = first;
    for (const duty of due) {
      this.#options.signal.throwIfAborted();
      if (await this.#attempt(duty, nonce)) nonce++;
      if (nonce === first + BATCH) break;
    }
    await this.#outbox.drain();
    return "acted";
  }

  /** A duty that cannot be prepared, or that the contract would refuse, is put off and holds up no other. */
  async #attempt(duty: Duty, nonce: number): Promise<boolean> {
    const { signer, log } = this.#options;
    const prepared = await this.#client
      .explained(async () => {
        const request = await duty.prepare();
        return { ...request, gasLimit: request.gasLimit ?? (await signer.estimateGas(request)) + GAS_HEADROOM };
      })
      .catch((error) => {
        if (error?.code === "chain_unreachable") throw error;
        this.#failedAt.set(duty.name, performance.now());
        log(`could not ${duty.name}: ${error?.message}`);
      });
    if (!prepared) return false;
    await this.#outbox.send(prepared, nonce);
    log(duty.name);
    return true;
  }

  async #dutiesAt(head: BlockHeader): Promise<Duty[]> {
    const at = { blockTag: head.number };
    const commitment = await this.kept.secretCommitment(at);
    if (await this.#shouldCommit(commitment, at)) return [this.#commitDuty()];
    const secret = await this.secretOf(commitment);
    const seedOf = (purpose: string, id: bigint, block: number): Promise<bigint> => this.#seedOf(purpose, id, block);
    return [...(await this.#collectDuty(at)), ...(await this.#findDuties({ head, at, secret, seedOf }))];
  }

  async #shouldCommit(commitment: bigint, at: { blockTag: number }): Promise<boolean> {
    if (commitment === 0n) return true;
    return Boolean(this.#options.replaceSecret) && commitment !== this.#freshCommitment && this.kept.isIdle(at);
  }

  #commitDuty(): Duty {
    return {
      name: "commit to a new secret",
      prepare: async () => {
        await this.#client.keepSecret(this.#freshCommitment, { secret: String(this.#freshSecret) });
        return this.kept.commitSecret.populateTransaction(this.#freshCommitment);
      },
    };
  }

  /** Fees refill the account: once collecting costs under 1% of them, or sooner if the account is running dry. */
  async #collectDuty(at: { blockTag: number }): Promise<Duty[]> {
    const { player, provider } = this.#client;
    const earned = await this.kept.creditOf(player, at);
    if (earned === 0n) return [];
    const cost = WITHDRAW_GAS * (await this.#outbox.goingFees()).maxFeePerGas;
    const worthwhile =
      earned > 100n * cost || (earned > cost && earned > (await provider.getBalance(player, at.blockTag)));
    const { withdraw } = this.kept;
    // No headroom: an account that has run dry has only what its last transaction's headroom left over.
    const prepare: Duty["prepare"] = async () =>
      withdraw.populateTransaction({ gasLimit: await withdraw.estimateGas() });
    return worthwhile ? [{ name: "collect fees", prepare }] : [];
  }

  async #seedOf(purpose: string, id: bigint, requestBlock: number): Promise<bigint> {
    const block = await readBlock(this.#client.provider, requestBlock);
    if (!block) throw new SheepskinError("chain", `Block ${requestBlock} is no longer on the chain.`);
    const { chainId } = this.#options.deployment;
    return requestSeed({ purpose, chainId, contract: this.#client.deployed.address, id, blockHash: block.hash });
  }
}

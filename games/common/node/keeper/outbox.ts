import type { TransactionRequest } from "ethers";
import { type Account, pause, providerOf, readNonce } from "../../chain.js";

interface Fees {
  maxFeePerGas: bigint;
  maxPriorityFeePerGas: bigint;
}

export interface OutboxOptions {
  pollMs: number;
  /** How long the account's next transaction may sit unmined before all are sent again at higher fees. */
  stuckAfterMs: number;
  signal: AbortSignal;
  log(message: string): void;
}

/** Bids stop at this many times the going fee, so that a transaction that can never be mined is no endless auction. */
const HIGHEST_BID = 16n;
const TRANSFER_GAS = 21_000n;

/**
 * A keeper's transactions in flight. It needs no record of them: one that it does not know, from before a restart or
 * put back by a reorg, is waited for like its own, and if stuck is displaced by an empty transfer. Whatever that one
 * was for then shows on chain as still to be done.
 */
export class Outbox {
  readonly #account: Account;
  readonly #options: OutboxOptions;
  readonly #sent = new Map<number, TransactionRequest & Fees>();

  constructor(account: Account, options: OutboxOptions) {
    this.#account = account;
    this.#options = options;
  }

  /** Broadcasts at the going fee, without waiting. */
  async send(request: TransactionRequest, nonce: number): Promise<void> {
    const transaction = { ...request, ...(await this.goingFees()), nonce };
    await this.#account.sendTransaction(transaction);
    this.#sent.set(nonce, transaction);
  }

  /** Resolves once the account has nothing in flight. */
  async drain(): Promise<void> {
    const { pollMs, stuckAfterMs, signal } = this.#options;
    const provider = providerOf(this.#account);
    const { address } = this.#account;
    let waitingOn = { nonce: -1, since: 0 };
    for (;;) {
      signal.throwIfAborted();
      const mined = await readNonce(provider, address, "latest");
      for (const nonce of this.#sent.keys()) if (nonce < mined) this.#sent.delete(nonce);
      // The node's pending count leaves out what it has dropped.
      const end = Math.max(await readNonce(provider, address, "pending"), ...[...this.#sent.keys()].map((n) => n + 1));
      if (mined >= end) return;

      if (waitingOn.nonce !== mined) {
        waitingOn = { nonce: mined, since: performance.now() };
      } else if (performance.now() - waitingOn.since >= stuckAfterMs) {
        this.#options.log(`transaction ${mined} is stuck; sending ${end - mined} again at a higher fee`);
        await this.#resend(mined, end);
        waitingOn.since = performance.now();
      }
      await pause(pollMs, signal);
    }
  }

  async goingFees(): Promise<Fees> {
    const { gasPrice, maxFeePerGas, maxPriorityFeePerGas } = await providerOf(this.#account).getFeeData();
    // Where the base fee is zero, ethers gives only a gas price.
    const price = gasPrice ?? 0n;
    return { maxFeePerGas: maxFeePerGas ?? price, maxPriorityFeePerGas: maxPriorityFeePerGas ?? price };
  }

  async #resend(first: number, end: number): Promise<void> {
    const going = await this.goingFees();
    for (let nonce = first; nonce < end; nonce++) {
      const last = this.#sent.get(nonce) ?? { to: this.#account.address, gasLimit: TRANSFER_GAS, nonce, ...going };
      const bid = (field: keyof Fees): bigint => {
        // Nodes take a replacement only if both fees rise by a tenth. The bid is kept even if this one is refused, so
        // that the next climbs on towards a fee that only the node knows.
        const raised = (last[field] * 3n) / 2n + 1n;
        if (raised > HIGHEST_BID * going.maxFeePerGas) return last[field];
        return raised > going[field] ? raised : going[field];
      };
      const next = { ...last, maxFeePerGas: bid("maxFeePerGas"), maxPriorityFeePerGas: bid("maxPriorityFeePerGas") };
      if (next.maxPriorityFeePerGas > next.maxFeePerGas) next.maxPriorityFeePerGas = next.maxFeePerGas;
      this.#sent.set(nonce, next);
      // A refusal may only mean that the earlier one has just been mined. If not, it is still stuck at the next look.
      await this.#account.sendTransaction(next).catch(() => undefined);
    }
  }
}

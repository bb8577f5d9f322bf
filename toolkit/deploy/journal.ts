// Every transaction is signed, then written to the record, then sent. So wherever a run is cut off, the next one knows
// what may be on its way, and can send the very same transaction again: one nonce is mined at most once.
import { setTimeout as sleep } from "node:timers/promises";
import {
  type JsonRpcApiProvider,
  keccak256,
  type Signer,
  Transaction,
  type TransactionReceipt,
  type TransactionRequest,
} from "ethers";
import type { DeploymentRecord, PendingStep } from "../../prover/deployment/record.js";
import { DeployError, reasonOf } from "./errors.js";

const POLL_MS = 1_000;
const PATIENCE_MS = 10 * 60_000;

export interface JournalOptions {
  provider: JsonRpcApiProvider;
  /** It must hold its own key, as a `Wallet` does. */
  signer: Signer;
  record: DeploymentRecord;
  save(record: DeploymentRecord): Promise<void>;
  onProgress?: ((message: string) => void) | undefined;
}

export class Journal {
  readonly #options: JournalOptions;

  constructor(options: JournalOptions) {
    this.#options = options;
  }

  async send(step: Omit<PendingStep, "signedTransactions">, request: TransactionRequest): Promise<void> {
    const { signer, record, save } = this.#options;
    const signed = await signer.signTransaction(await signer.populateTransaction(request));
    record.pending = { ...step, signedTransactions: [signed] };
    await save(record);
    if (!(await this.#finish(record.pending))) {
      throw new DeployError(`Another transaction from the deployer took the place of ${step.name}. Run this again.`);
    }
  }

  /** Finishes what an earlier run left on its way, with higher fees if they have risen since. */
  async resume(): Promise<void> {
    const { record, onProgress } = this.#options;
    if (!record.pending) return;
    onProgress?.(`Resuming ${record.pending.name}`);
    if ((await this.#outcome(record.pending)) === "waiting") await this.#raiseFees(record.pending);
    await this.#finish(record.pending);
  }

  async #raiseFees(pending: PendingStep): Promise<void> {
    const { provider, signer, record, save } = this.#options;
    const last = latest(pending);
    const market = await provider.getFeeData();
    const offered = last.maxFeePerGas ?? last.gasPrice ?? 0n;
    if (last.from !== (await signer.getAddress()) || offered >= (market.gasPrice ?? 0n)) return;
    const replacement = last.clone();
    replacement.signature = null;
    for (const fee of ["gasPrice", "maxFeePerGas", "maxPriorityFeePerGas"] as const) {
      // Nodes take a replacement only if each fee is at least a tenth higher.
      const [old, asked] = [last[fee], market[fee] ?? 0n];
      if (old !== null) replacement[fee] = asked > (old * 9n) / 8n ? asked : (old * 9n) / 8n + 1n;
    }
    pending.signedTransactions.push(await signer.signTransaction(replacement));
    await save(record);
  }

  /** False if the step will never be mined, because another transaction has used its nonce. */
  async #finish(pending: PendingStep): Promise<boolean> {
    const { record, save } = this.#options;
    const outcome = await this.#mine(pending);
    if (outcome !== "displaced" && outcome.status === 1) await this.#enter(pending, outcome);
    delete record.pending;
    await save(record);
    if (outcome === "displaced") return false;
    if (outcome.status !== 1) throw new DeployError(`${pending.name} reverted, in transaction ${outcome.hash}`);
    return true;
  }

  async #mine(pending: PendingStep): Promise<TransactionReceipt | "displaced"> {
    const { provider, onProgress } = this.#options;
    const { serialized, hash } = latest(pending);
    // A node also refuses what it already has, so a refusal counts only if the transaction is nowhere to be found.
    const refusal = await provider.send("eth_sendRawTransaction", [serialized]).then(() => undefined, reasonOf);
    for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
      const outcome = await this.#outcome(pending);
      if (outcome !== "waiting") return outcome;
      if (refusal && !(await provider.getTransaction(hash as string))) {
        throw new DeployError(`The node refused ${pending.name}: ${refusal}. Run this again to resume.`);
      }
      if (waited === 0) onProgress?.(`Waiting for ${hash}`);
      await sleep(POLL_MS);
    }
    throw new DeployError(`${pending.name} is not mined yet (${hash}). Run this again to resume, at today's fees.`);
  }

  async #outcome(pending: PendingStep): Promise<TransactionReceipt | "waiting" | "displaced"> {
    const { provider } = this.#options;
    const { from, nonce } = latest(pending);
    // The nonce is read first: if it is used and there is no receipt afterwards, then it was not used by this step.
    const nonceIsUsed = (await provider.getTransactionCount(from as string, "latest")) > nonce;
    // A node may index receipts a moment later than it moves its state on.
    for (let looks = nonceIsUsed ? 4 : 1; looks > 0; looks--) {
      for (const signed of pending.signedTransactions) {
        const receipt = await provider.getTransactionReceipt(keccak256(signed));
        if (receipt) return receipt;
      }
      if (looks > 1) await sleep(POLL_MS);
    }
    return nonceIsUsed ? "displaced" : "waiting";
  }

  async #enter({ name, contract }: PendingStep, receipt: TransactionReceipt): Promise<void> {
    const { provider, record } = this.#options;
    const { blockNumber, blockHash, hash: transactionHash, contractAddress: address } = receipt;
    if (!contract || !address) {
      record.calls[name] = transactionHash;
      return;
    }
    const code = await provider.getCode(address);
    if (code === "0x")
      throw new DeployError(`The node has no code for ${name} at ${address}. Run this again to resume.`);
    const previous = record.contracts[name];
    if (previous) record.replaced.push({ name, ...previous });
    record.contracts[name] = {
      address,
      blockNumber,
      blockHash,
      transactionHash,
      codeHash: keccak256(code),
      ...contract,
    };
  }
}

function latest({ signedTransactions }: PendingStep): Transaction {
  return Transaction.from(signedTransactions.at(-1));
}

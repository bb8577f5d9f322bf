// Every transaction is signed, then written to the record, then sent. So wherever a run is cut off, the next one knows
// what may be on its way, and can send the very same transaction again: one nonce is mined at most once.
import { setTimeout as sleep } from "node:timers/promises";
import {
  formatEther,
  getBigInt,
  type JsonRpcApiProvider,
  keccak256,
  type Signer,
  Transaction,
  type TransactionLike,
  type TransactionReceipt,
  type TransactionRequest,
} from "ethers";
import type { DeploymentRecord, PendingStep, Step } from "../../prover/deployment/record.js";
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

interface Sender {
  from: string;
  nonce: number;
}

export class Journal {
  readonly #options: JournalOptions;

  constructor(options: JournalOptions) {
    this.#options = options;
  }

  async send(step: Step, request: TransactionRequest): Promise<void> {
    const { signer, record, save } = this.#options;
    const transaction = await signer.populateTransaction(request);
    const sender = { from: await signer.getAddress(), nonce: transaction.nonce as number };
    await this.#requireFunds(step.name, sender.from, transaction);
    record.pending = { ...step, signedTransactions: [await signer.signTransaction(transaction)] };
    await save(record);
    if (!(await this.#finish(record.pending, sender))) {
      throw new DeployError(`Another transaction from the deployer took the place of ${step.name}. Run this again.`);
    }
  }

  /** Checked before signing, so that the record does not hold a step that this account may never pay for. */
  async #requireFunds(name: string, from: string, transaction: TransactionLike): Promise<void> {
    const { gasLimit, maxFeePerGas, gasPrice, value } = transaction;
    const cost = getBigInt(gasLimit ?? 0) * getBigInt(maxFeePerGas ?? gasPrice ?? 0) + getBigInt(value ?? 0);
    const balance = await this.#options.provider.getBalance(from);
    if (balance >= cost) return;
    throw new DeployError(
      `${name} may cost ${formatEther(cost)} ETH, and ${from} has ${formatEther(balance)}. Fund it and run this again.`,
    );
  }

  /** Finishes what an earlier run left on its way, at higher fees if they have risen. Returns what it created. */
  async resume(): Promise<string[]> {
    const { record, onProgress } = this.#options;
    const { pending } = record;
    if (!pending) return [];
    onProgress?.(`Resuming ${pending.name}`);
    const { from, nonce } = Transaction.from(latest(pending));
    const sender = { from: from as string, nonce };
    if ((await this.#outcome(pending, sender)) === "waiting") await this.#raiseFees(pending);
    const mined = await this.#finish(pending, sender);
    return mined && "contract" in pending ? [pending.name] : [];
  }

  async #raiseFees(pending: PendingStep): Promise<void> {
    const { provider, signer, record, save } = this.#options;
    const last = Transaction.from(latest(pending));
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
  async #finish(pending: PendingStep, sender: Sender): Promise<boolean> {
    const { record, save } = this.#options;
    const outcome = await this.#mine(pending, sender);
    if (outcome !== "displaced" && outcome.status === 1) await this.#enter(pending, outcome);
    delete record.pending;
    await save(record);
    if (outcome === "displaced") return false;
    if (outcome.status !== 1) throw new DeployError(`${pending.name} reverted, in transaction ${outcome.hash}`);
    return true;
  }

  async #mine(pending: PendingStep, sender: Sender): Promise<TransactionReceipt | "displaced"> {
    const { provider, onProgress } = this.#options;
    const serialized = latest(pending);
    // A node also refuses what it already has, so a refusal counts only if the transaction is nowhere to be found.
    const refusal = await provider.send("eth_sendRawTransaction", [serialized]).then(() => undefined, reasonOf);
    for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
      const outcome = await this.#outcome(pending, sender);
      if (outcome !== "waiting") return outcome;
      const hash = keccak256(serialized);
      if (refusal && !(await provider.getTransaction(hash))) {
        throw new DeployError(`The node refused ${pending.name}: ${refusal}. Run this again to resume.`);
      }
      if (waited === 0) onProgress?.(`Waiting for ${hash}`);
      await sleep(POLL_MS);
    }
    throw new DeployError(`${pending.name} is not mined yet. Run this again to resume, at today's fees.`);
  }

  async #outcome(pending: PendingStep, { from, nonce }: Sender): Promise<TransactionReceipt | "waiting" | "displaced"> {
    const { provider } = this.#options;
    // The nonce is read first: if it is used and there is no receipt afterwards, then it was not used by this step.
    const nonceIsUsed = (await provider.getTransactionCount(from, "latest")) > nonce;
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

  async #enter(step: Step, receipt: TransactionReceipt): Promise<void> {
    const { provider, record } = this.#options;
    const { blockNumber, blockHash, hash: transactionHash } = receipt;
    if ("plan" in step) {
      record.calls[step.name] = { plan: step.plan, transactionHash };
      return;
    }
    const { name, contract } = step;
    const address = receipt.contractAddress as string;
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

function latest({ signedTransactions }: PendingStep): string {
  return signedTransactions.at(-1) as string;
}

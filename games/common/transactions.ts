import {
  BaseWallet,
  isError,
  keccak256,
  type TransactionReceipt,
  type TransactionRequest,
  type TransactionResponse,
} from "ethers";
import { SheepskinError } from "../../prover/errors.js";
import { type Account, pause, providerOf, readNonce } from "./chain.js";

export interface TransactionUpdate {
  hash: string;
  state: "pending" | "mined" | "failed";
}

export interface SendOptions {
  onUpdate?: (update: TransactionUpdate) => void;
  /** How long a transaction may sit unmined before it is sent again at a higher fee. */
  repriceAfterMs?: number;
}

/** The other side may move between the estimate and the block, and make ours the call that also settles the game. */
const GAS_HEADROOM = 150_000n;
const REPRICE_AFTER_MS = 45_000;
/** Each is 25% above the last, so a transaction that can never be mined does not bid without end. */
const MAX_REPRICES = 8;
const NONCE_ATTEMPTS = 3;
/** A transaction that is out is mined whether or not the server answers, so its receipt is asked for this often more. */
const RECEIPT_RETRIES = 30;

const queues = new WeakMap<Account, Promise<unknown>>();

/** Sends a transaction and waits until it is mined. A revert is thrown with its reason, if the chain can give one. */
export async function sendTransaction(
  account: Account,
  request: TransactionRequest,
  { onUpdate, repriceAfterMs = REPRICE_AFTER_MS }: SendOptions = {},
): Promise<TransactionReceipt> {
  // Clients that share an account take their nonces in turn.
  const turn = (queues.get(account) ?? Promise.resolve()).then(() => broadcast(account, request));
  queues.set(account, Promise.allSettled([turn]));
  const response = await turn;

  const { hash } = response;
  onUpdate?.({ hash, state: "pending" });
  try {
    const receipt = await untilMined(account, response, repriceAfterMs);
    if (receipt.status !== 1) {
      // A receipt has no reason. The same call, on the state that beat it, has.
      await account.call({ ...request, blockTag: receipt.blockNumber });
      throw new SheepskinError("chain", `Transaction ${receipt.hash} was mined, but failed.`);
    }
    onUpdate?.({ hash, state: "mined" });
    return receipt;
  } catch (error) {
    onUpdate?.({ hash, state: "failed" });
    throw error;
  }
}

/** Waits out what an earlier run sent and did not see mined, so that the chain's state is the whole truth again. */
export async function untilSettled(account: Account, pollMs: number, signal?: AbortSignal): Promise<void> {
  const provider = providerOf(account);
  const sent = await readNonce(provider, account.address, "pending");
  const mined = (): Promise<number> => readNonce(provider, account.address, "latest");
  // The node may also drop a transaction, which takes the pending count back down.
  while ((await mined()) < Math.min(sent, await readNonce(provider, account.address, "pending"))) {
    signal?.throwIfAborted();
    await pause(pollMs, signal);
  }
}

async function broadcast(account: Account, request: TransactionRequest): Promise<TransactionResponse> {
  for (let attempt = 1; ; attempt++) {
    const gasLimit = request.gasLimit ?? (await account.estimateGas(request)) + GAS_HEADROOM;
    // A node or a browser wallet counts its own nonces.
    if (!holdsKey(account)) return account.sendTransaction({ ...request, gasLimit });
    const nonce = await readNonce(providerOf(account), account.address, "pending");
    try {
      return await signAndSend(account, { ...request, gasLimit, nonce });
    } catch (error) {
      const nonceTaken = isError(error, "NONCE_EXPIRED") || isError(error, "REPLACEMENT_UNDERPRICED");
      if (!nonceTaken || attempt === NONCE_ATTEMPTS) throw error;
    }
  }
}

/** A server may take a transaction and still answer with an error. To send it under a new nonce would bet twice. */
async function signAndSend(account: Account, request: TransactionRequest): Promise<TransactionResponse> {
  const provider = providerOf(account);
  const signed = await account.signTransaction(await account.populateTransaction(request));
  try {
    return await provider.broadcastTransaction(signed);
  } catch (error) {
    const taken = await provider.getTransaction(keccak256(signed));
    if (!taken) throw error;
    return taken.replaceableTransaction(await provider.getBlockNumber());
  }
}

async function untilMined(
  account: Account,
  first: TransactionResponse,
  repriceAfterMs: number,
): Promise<TransactionReceipt> {
  let response = first;
  for (let reprices = 0, retries = 0; ; ) {
    const timeout = holdsKey(account) && reprices < MAX_REPRICES ? repriceAfterMs : 0;
    try {
      return (await response.wait(1, timeout)) as TransactionReceipt;
    } catch (error) {
      if (isError(error, "CALL_EXCEPTION") && error.receipt) return error.receipt;
      if (isError(error, "TRANSACTION_REPLACED") && error.reason === "repriced") return error.receipt;
      if (timeout > 0 && isError(error, "TIMEOUT")) {
        reprices++;
        // This fails if the earlier one was mined meanwhile, which the next wait will find.
        response = await reprice(account, response).catch(() => response);
      } else {
        if (isError(error, "TRANSACTION_REPLACED") || retries++ === RECEIPT_RETRIES) throw error;
        await pause(providerOf(account).pollingInterval);
      }
    }
  }
}

async function reprice(account: Account, sent: TransactionResponse): Promise<TransactionResponse> {
  const market = await providerOf(account).getFeeData();
  const raise = (field: "gasPrice" | "maxFeePerGas" | "maxPriorityFeePerGas"): Record<string, bigint> => {
    const [raised, going] = [((sent[field] ?? 0n) * 5n) / 4n + 1n, market[field] ?? 0n];
    return { [field]: raised > going ? raised : going };
  };
  const fees = sent.maxFeePerGas ? { ...raise("maxFeePerGas"), ...raise("maxPriorityFeePerGas") } : raise("gasPrice");
  const { to, data, value, nonce, gasLimit, type } = sent;
  return account.sendTransaction({ to, data, value, nonce, gasLimit, type, ...fees });
}

function holdsKey(account: Account): boolean {
  return account instanceof BaseWallet;
}

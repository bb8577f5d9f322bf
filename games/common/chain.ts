import { FetchRequest, type JsonRpcApiProvider, JsonRpcProvider, type Signer, toQuantity } from "ethers";
import { LOCAL_CHAIN_ID } from "../../prover/deployment/local-chain.js";
import { InputError, SheepskinError } from "../../prover/errors.js";

/** A `Wallet` or a `JsonRpcSigner`, connected to a JSON-RPC provider. A `VoidSigner` will do for reading. */
export type Account = Signer & { readonly address: string };

export interface BlockHeader {
  number: number;
  hash: string;
  /** Seconds. Deadlines follow the chain's clock, never the computer's. */
  timestamp: number;
}

/** About a minute of blocks on each chain: deeper than its reorgs, and well inside a ten-minute deadline. */
const CONFIRMATIONS = new Map([
  [LOCAL_CHAIN_ID, 0],
  [1, 5], // Ethereum
  [11155111, 5], // Sepolia
  [10, 30], // OP Mainnet
  [8453, 30], // Base
  [84532, 30], // Base Sepolia
  [137, 32], // Polygon
  [42161, 240], // Arbitrum One
]);
const CONFIRMATIONS_ELSEWHERE = 12;

/** How many blocks must follow the other side's move before a secret is revealed in answer to it. */
export function confirmationsFor(chainId: number): number {
  return CONFIRMATIONS.get(chainId) ?? CONFIRMATIONS_ELSEWHERE;
}

export function pollIntervalFor(chainId: number): number {
  return chainId === LOCAL_CHAIN_ID ? 100 : 2000;
}

export function providerOf({ provider }: Account): JsonRpcApiProvider {
  if (!provider || !("send" in provider)) throw new InputError("The signer must be connected to a JSON-RPC provider.");
  return provider as JsonRpcApiProvider;
}

/** ethers would wait five minutes on a connection that has gone silent, which is longer than a dealer's deadline. */
const RPC_TIMEOUT_MS = 20_000;

/** Fails at once if nothing answers, where ethers would retry for ever. Errors leave out the URL's API key. */
export async function connectRpc(url: string, timeoutMs = RPC_TIMEOUT_MS): Promise<JsonRpcProvider> {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new InputError("The RPC URL must start with http:// or https://.");
  }
  const request = new FetchRequest(url);
  request.timeout = timeoutMs;
  const probe = new JsonRpcProvider(request, 1, { staticNetwork: true, batchMaxCount: 1 });
  const chainId = await probe.send("eth_chainId", []).then(Number, (cause) => {
    throw new SheepskinError("chain_unreachable", `No chain answers at ${new URL(url).host}.`, { cause });
  });
  probe.destroy();
  const provider = new JsonRpcProvider(request, chainId, { staticNetwork: true, cacheTimeout: -1, batchMaxCount: 1 });
  provider.pollingInterval = pollIntervalFor(chainId);
  return provider;
}

// ethers answers a repeated request from a 250 ms cache, which would show the state before one's own transaction.
// `send` goes round it, and reads that name their block are safe to cache.

export async function readBlock(provider: JsonRpcApiProvider, block: number | "latest"): Promise<BlockHeader | null> {
  const header = await provider.send("eth_getBlockByNumber", [block === "latest" ? block : toQuantity(block), false]);
  return header && { number: Number(header.number), hash: header.hash, timestamp: Number(header.timestamp) };
}

export async function readNonce(
  provider: JsonRpcApiProvider,
  address: string,
  block: "latest" | "pending",
): Promise<number> {
  return Number(await provider.send("eth_getTransactionCount", [address, block]));
}

/** Resolves after `milliseconds`, or as soon as `signal` aborts. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", end);
  });
}

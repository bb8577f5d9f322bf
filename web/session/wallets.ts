// Browser wallets, found through EIP-6963.
import { BrowserProvider, getAddress, JsonRpcSigner, toQuantity } from "ethers";
import { createStore, type EIP6963ProviderDetail } from "mipd";
import { useSyncExternalStore } from "react";
import { pollIntervalFor } from "../../games/common/chain.js";
import { SheepskinError } from "../../prover/errors.js";
import type { Site } from "./site.js";

export interface BrowserWallet {
  info: EIP6963ProviderDetail["info"];
  provider: {
    request(request: { method: string; params?: unknown[] }): Promise<unknown>;
    on?(event: string, listener: () => void): void;
    removeListener?(event: string, listener: () => void): void;
  };
}

export type WalletState = { signer: JsonRpcSigner } | { wrongChain: number } | undefined;

// From EIP-1193 and EIP-3326.
const USER_REJECTED = 4001;
const UNKNOWN_CHAIN = 4902;

const announced = createStore();

export function useWallets(): readonly BrowserWallet[] {
  return useSyncExternalStore(announced.subscribe, announced.getProviders) as readonly BrowserWallet[];
}

/** Asks nothing of the user. Undefined while the wallet is locked, or has not let this page in. */
export async function readWallet(wallet: BrowserWallet, chainId: number): Promise<WalletState> {
  const [address] = (await ask(wallet, "eth_accounts")) as string[];
  if (!address) return undefined;
  const actual = Number(await ask(wallet, "eth_chainId"));
  if (actual !== chainId) return { wrongChain: actual };
  const options = { staticNetwork: true, cacheTimeout: -1, pollingInterval: pollIntervalFor(chainId) };
  return { signer: new JsonRpcSigner(new BrowserProvider(wallet.provider, chainId, options), getAddress(address)) };
}

export async function connectWallet(wallet: BrowserWallet): Promise<void> {
  await ask(wallet, "eth_requestAccounts");
}

/** Only the local chain is added to a wallet that lacks it: a page should not choose a wallet's node for real funds. */
export async function switchChain(wallet: BrowserWallet, { deployment, localChain }: Site): Promise<void> {
  const chainId = toQuantity(deployment.chainId);
  try {
    await ask(wallet, "wallet_switchEthereumChain", { chainId });
  } catch (error) {
    if ((error as { cause?: { code?: number } }).cause?.code !== UNKNOWN_CHAIN) throw error;
    if (!localChain) throw new SheepskinError("wrong_chain", `Add chain ${deployment.chainId} to your wallet first.`);
    const nativeCurrency = { name: "Test ether", symbol: "ETH", decimals: 18 };
    const chain = { chainId, chainName: "Sheepskin local", rpcUrls: [deployment.rpcUrl], nativeCurrency };
    await ask(wallet, "wallet_addEthereumChain", chain);
  }
}

export function watchWallet({ provider }: BrowserWallet, onChange: () => void): () => void {
  const events = ["accountsChanged", "chainChanged"];
  for (const event of events) provider.on?.(event, onChange);
  return () => {
    for (const event of events) provider.removeListener?.(event, onChange);
  };
}

function ask({ info, provider }: BrowserWallet, method: string, ...params: unknown[]): Promise<unknown> {
  return provider.request({ method, params }).catch((cause) => {
    if (cause?.code === USER_REJECTED) throw new SheepskinError("rejected", "The request was declined in the wallet.");
    throw new SheepskinError("wallet", `${info.name} answered: ${cause?.message}`, { cause });
  });
}

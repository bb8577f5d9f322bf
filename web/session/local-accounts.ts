// Throwaway accounts for the local chain. Their keys are secrets like any other, so an export carries them along.
import { hexlify, parseEther, randomBytes, toQuantity, Wallet } from "ethers";
import type { Site } from "./site.js";

const PREFIX = "local-account-";
const TEST_BALANCE = parseEther("100");

/** Oldest first. There are none off the local chain, whatever the store holds. */
export async function localAccounts({ store, anchor, localChain }: Site): Promise<Wallet[]> {
  if (!localChain) return [];
  return (await store.list())
    .filter(({ deployment, name }) => deployment === anchor.blockHash && name.startsWith(PREFIX))
    .map(({ secret }) => new Wallet(secret.key as string, localChain));
}

export async function addLocalAccount(site: Site): Promise<Wallet> {
  const wallet = new Wallet(hexlify(randomBytes(32)), site.localChain);
  await addTestEth(site, wallet.address);
  const name = `${PREFIX}${Date.now()}-${wallet.address.toLowerCase()}`;
  await site.store.add({ deployment: site.anchor.blockHash, name, secret: { key: wallet.privateKey } });
  return wallet;
}

export async function addTestEth({ localChain }: Site, address: string): Promise<void> {
  if (!localChain) return;
  const balance = await localChain.getBalance(address);
  await localChain.send("hardhat_setBalance", [address, toQuantity(balance + TEST_BALANCE)]);
  await localChain.send("evm_mine", []);
}

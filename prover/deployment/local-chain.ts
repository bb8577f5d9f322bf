import { HDNodeWallet, type JsonRpcApiProvider, type Provider, Wallet } from "ethers";

export const LOCAL_CHAIN_ID = 31337;
export const LOCAL_ACCOUNTS = 20;

// The phrase that every development chain uses. Its keys are public, so they must never hold real funds.
const MNEMONIC = "test test test test test test test test test test test junk";
let root: HDNodeWallet | undefined;

/** One of the local chain's funded accounts. Account 0 deploys. */
export function localWallet(index: number, provider?: Provider): Wallet {
  root ??= HDNodeWallet.fromPhrase(MNEMONIC, undefined, "m/44'/60'/0'/0");
  return new Wallet(root.deriveChild(index).privateKey, provider);
}

/** A loopback address proves nothing, as it may be a real node or a tunnel to one. */
export async function isLocalChain(provider: Pick<JsonRpcApiProvider, "send">): Promise<boolean> {
  if (Number(await provider.send("eth_chainId", [])) !== LOCAL_CHAIN_ID) return false;
  return provider.send("hardhat_metadata", []).then(
    () => true,
    () => false,
  );
}

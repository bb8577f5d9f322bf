import { parseEther, toQuantity, Wallet } from "ethers";
import type { Visitor } from "./visitor.js";

/** The page's half: it announces itself as EIP-6963 says, and passes every request to the test. */
const ANNOUNCE = `{
  const listeners = new Set();
  const provider = {
    async request(request) {
      const { result, error } = await askMockWallet(request);
      if (error) throw Object.assign(new Error(error.message), error);
      if (request.method.startsWith("wallet_")) for (const listener of listeners) listener();
      return result;
    },
    on: (event, listener) => event === "chainChanged" && listeners.add(listener),
    removeListener: (_, listener) => listeners.delete(listener),
  };
  const icon = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
  const detail = { info: { uuid: crypto.randomUUID(), name: "Mock Wallet", rdns: "test.mock", icon }, provider };
  const announce = () => dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
  addEventListener("eip6963:requestProvider", announce);
  announce();
}`;

/** Gives a visitor a funded wallet, which agrees to everything but the method named in `refusing`. */
export async function installWallet({ page, site: { chain } }: Visitor, chainId: number) {
  const account = Wallet.createRandom(chain);
  await chain.send("hardhat_setBalance", [account.address, toQuantity(parseEther("5"))]);
  const wallet = { address: account.address, chainId, refusing: "", refusals: 0 };
  const knownChains = new Set([chainId]);
  let connected = false;

  async function answer(method: string, params: any[]) {
    if (method === wallet.refusing) {
      wallet.refusals++;
      throw { error: { code: 4001, message: "User rejected the request." } };
    }
    if (method === "eth_requestAccounts") connected = true;
    if (method === "wallet_addEthereumChain") knownChains.add(Number(params[0].chainId));
    switch (method) {
      case "eth_requestAccounts":
      case "eth_accounts":
        return connected ? [account.address.toLowerCase()] : [];
      case "eth_chainId":
        return toQuantity(wallet.chainId);
      case "wallet_addEthereumChain":
      case "wallet_switchEthereumChain":
        if (!knownChains.has(Number(params[0].chainId))) throw { error: { code: 4902, message: "Unknown chain." } };
        wallet.chainId = Number(params[0].chainId);
        return null;
      case "eth_sendTransaction":
        return (await account.sendTransaction({ ...params[0], gasLimit: params[0].gas })).hash;
      case "eth_signTypedData_v4": {
        const { domain, types, primaryType, message } = JSON.parse(params[1]);
        return account.signTypedData(domain, { [primaryType]: types[primaryType] }, message);
      }
      default:
        return chain.send(method, params);
    }
  }

  await page.exposeFunction("askMockWallet", ({ method, params = [] }: { method: string; params?: unknown[] }) =>
    answer(method, params).then(
      (result) => ({ result }),
      (failure) => ({ error: failure.error ?? failure.info?.error ?? { code: -32603, message: failure.message } }),
    ),
  );
  await page.addInitScript(ANNOUNCE);
  return wallet;
}

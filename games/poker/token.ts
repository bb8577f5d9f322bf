import { type BaseContract, Contract, type ContractRunner, type Interface, isError, type Provider } from "ethers";
import { PlayChips__factory } from "../../generated/contracts/factories/PlayChips__factory.js";
import type { PlayChips } from "../../generated/contracts/PlayChips.js";
import type { PokerToken } from "./state.js";

const LONGEST_SYMBOL = 12;
/** A table's chips fit in 96 bits, which is 29 digits. */
const MOST_DECIMALS = 36;
/** Ample for a token behind a proxy. One that loops must not hold up the list of tables. */
const READ_GAS = 200_000n;

/** Any ERC-20. Only the local chain's own token has `mint`. */
export function tokenAt(address: string, runner: ContractRunner): PlayChips {
  return new Contract(address, PlayChips__factory.abi, runner) as BaseContract as PlayChips;
}

/** `symbol` and `decimals` are optional in ERC-20, and anyone can open a table with any token. */
export async function describeToken(address: string, provider: Provider): Promise<PokerToken> {
  const [symbol, decimals] = await Promise.all([
    readOptional<string>(address, "symbol", provider),
    readOptional<bigint>(address, "decimals", provider),
  ]);
  return {
    address,
    symbol: symbol?.replace(/[^\p{L}\p{N}\p{S}._-]/gu, "").slice(0, LONGEST_SYMBOL) || "units",
    decimals: decimals !== undefined && decimals <= MOST_DECIMALS ? Number(decimals) : 0,
  };
}

/** Undefined if the token reverts, runs on, or answers with something else. Only a failure of the node is thrown. */
async function readOptional<T>(to: string, method: string, provider: Provider): Promise<T | undefined> {
  const abi: Interface = tokenAt(to, provider).interface;
  const answer = await provider
    .call({ to, data: abi.encodeFunctionData(method), gasLimit: READ_GAS })
    .catch((error) => {
      if (isError(error, "CALL_EXCEPTION")) return "0x";
      throw error;
    });
  try {
    return abi.decodeFunctionResult(method, answer)[0];
  } catch {
    return undefined;
  }
}

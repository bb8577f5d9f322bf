import { type BaseContract, Contract, type ContractRunner, isError } from "ethers";
import { PlayChips__factory } from "../../generated/contracts/factories/PlayChips__factory.js";
import type { PlayChips } from "../../generated/contracts/PlayChips.js";
import type { PokerToken } from "./state.js";

const LONGEST_SYMBOL = 12;
/** A table's chips fit in 96 bits, which is 29 digits. */
const MOST_DECIMALS = 36;

/** Any ERC-20. Only the local chain's own token has `mint`. */
export function tokenAt(address: string, runner: ContractRunner): PlayChips {
  return new Contract(address, PlayChips__factory.abi, runner) as BaseContract as PlayChips;
}

/** `symbol` and `decimals` are optional in ERC-20, and anyone can open a table with any token. */
export async function describeToken(address: string, runner: ContractRunner): Promise<PokerToken> {
  const token = tokenAt(address, runner);
  const unlessMissing = (error: unknown): undefined => {
    if (isError(error, "CALL_EXCEPTION") || isError(error, "BAD_DATA")) return undefined;
    throw error;
  };
  const [symbol, decimals] = await Promise.all([
    token.symbol().catch(unlessMissing),
    token.decimals().catch(unlessMissing),
  ]);
  return {
    address,
    symbol: symbol?.replace(/[^\p{L}\p{N}\p{S}._-]/gu, "").slice(0, LONGEST_SYMBOL) || "units",
    decimals: decimals !== undefined && decimals <= MOST_DECIMALS ? Number(decimals) : 0,
  };
}

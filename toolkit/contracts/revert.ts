import { dataLength, Interface } from "ethers";
import type { CompiledContract } from "./compile.js";

export interface Revert {
  name: string;
  args: unknown[];
}

/** Reads revert data as an error of any of these contracts, since it may come from one that was only called. */
export function decodeRevert(contracts: CompiledContract[], data: string): Revert | undefined {
  if (dataLength(data) < 4) return undefined;
  const errors = contracts.flatMap(({ abi }) => abi.filter(({ type }) => type === "error"));
  const described = new Interface(errors).parseError(data);
  return described ? { name: described.name, args: described.args.toArray(true) } : undefined;
}

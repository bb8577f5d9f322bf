import { SheepskinError } from "../../prover/errors.js";
import type { CompiledContract } from "./compile.js";

/** Finds a deployable contract by its name or, where two share one, by `path/File.sol:Name`. */
export function findContract(contracts: CompiledContract[], name: string): CompiledContract {
  const matches = contracts.filter((contract) => [contract.name, qualifiedName(contract)].includes(name));
  const names = [...new Set(matches.map(qualifiedName))];
  const [contract] = matches;
  if (!contract) throw new SheepskinError("unknown_contract", `There is no contract named ${name}`);
  if (names.length > 1) {
    throw new SheepskinError("unknown_contract", `Several contracts are named ${name}; say ${names.join(" or ")}`);
  }
  if (!contract.bytecode) throw new SheepskinError("unknown_contract", `${name} is abstract and cannot be deployed`);
  return contract;
}

export function qualifiedName({ sourceName, name }: Pick<CompiledContract, "sourceName" | "name">): string {
  return `${sourceName}:${name}`;
}

/** Creation code with each library's address in place. `addressOf` takes a qualified name. */
export async function link(
  contract: CompiledContract,
  addressOf: (library: string) => Promise<string>,
): Promise<string> {
  let code = contract.bytecode;
  for (const [sourceName, libraries] of Object.entries(contract.linkReferences)) {
    for (const [name, ranges] of Object.entries(libraries)) {
      const address = (await addressOf(qualifiedName({ sourceName, name }))).slice(2).toLowerCase();
      for (const { start, length } of ranges) {
        code = code.slice(0, 2 * start) + address + code.slice(2 * (start + length));
      }
    }
  }
  return `0x${code}`;
}

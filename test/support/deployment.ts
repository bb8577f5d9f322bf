import type { BaseContract } from "ethers";
import type { Deployment } from "../../prover/deployment/record.js";

/** What clients need to know of contracts that a test deployed by hand. */
export async function recordOf(contracts: Record<string, BaseContract>): Promise<Deployment> {
  const entries = Object.entries(contracts).map(async ([name, contract]) => {
    const { contractAddress, blockNumber, blockHash } = (await contract.deploymentTransaction()!.wait())!;
    return [
      name,
      { address: contractAddress, abi: JSON.parse(contract.interface.formatJson()), blockNumber, blockHash },
    ];
  });
  return { chainId: 31337, contracts: Object.fromEntries(await Promise.all(entries)) };
}

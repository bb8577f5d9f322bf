import type { BaseContract, TransactionReceipt } from "ethers";
import { SheepskinError } from "../../prover/errors.js";
import { pause } from "../common/chain.js";
import type { ContractClient } from "../common/contract-client.js";

/** Waits until a mined transaction is confirmed, and gives its receipt from the block that it ended up in. */
export async function confirmedReceipt(
  client: ContractClient<BaseContract>,
  mined: TransactionReceipt,
  signal?: AbortSignal,
): Promise<TransactionReceipt> {
  if (client.confirmations === 0) return mined;
  for (let block = mined.blockNumber; ; await pause(client.pollMs, signal)) {
    signal?.throwIfAborted();
    try {
      const confirmed = client.confirmedBlock(await client.head());
      if (confirmed < block) continue;
      const receipt = await client.explained(() => client.provider.getTransactionReceipt(mined.hash));
      if (receipt?.status !== 1) {
        const advice = "It may yet be mined again, so look for an open game before you bet again.";
        throw new SheepskinError("chain", `A reorg undid transaction ${mined.hash}. ${advice}`);
      }
      if (receipt.blockNumber <= confirmed) return receipt;
      block = receipt.blockNumber;
    } catch (error) {
      if (!(error instanceof SheepskinError && error.code === "chain_unreachable")) throw error;
    }
  }
}

import type { ClientOptions } from "../../../games/common/contract-client.js";
import { MemorySecretStore } from "../../../games/common/secret-store.js";
import type { DeployPlan } from "../../../prover/deployment/plan.js";
import { packagePath } from "../../../prover/package-path.js";
import { findProject } from "../../../toolkit/build/project.js";
import { TestChain } from "../../../toolkit/chain/test-chain.js";
import { projectProvers } from "../../cli/deployed-games.js";

export interface DuelTable {
  players: [ClientOptions, ClientOptions];
  /** The receipt gas of all the transactions that `action` sends. */
  gasOf(action: () => Promise<unknown>): Promise<number>;
}

/** A plan deployed with its real verifiers, and two players with real provers. */
export async function openDuelTable(plan: DeployPlan): Promise<DuelTable> {
  const chain = await TestChain.start([], findProject(packagePath()));
  const { provider, accounts } = chain;
  const shared = {
    deployment: await chain.deployPlan(plan),
    provers: projectProvers(),
    store: new MemorySecretStore(),
  };
  return {
    players: [
      { ...shared, signer: accounts[1] },
      { ...shared, signer: accounts[2] },
    ],
    async gasOf(action) {
      const before = await provider.getBlockNumber();
      await action();
      let gas = 0;
      for (let block = await provider.getBlockNumber(); block > before; block--) {
        gas += Number((await provider.getBlock(block))?.gasUsed);
      }
      return gas;
    },
  };
}

import { MemorySecretStore } from "../../../games/common/secret-store.js";
import { HOUSE_KEEPER_ACCOUNT, housePlan } from "../../../games/house/plan.js";
import { localWallet } from "../../../prover/deployment/local-chain.js";
import { startChain } from "../../support/chain.js";
import { provers } from "../../support/provers.js";

/** The house as `npm start` deploys it, with its real verifier. Its keeper has not run. */
export async function deployHouse() {
  const chain = await startChain();
  const deployment = await chain.deployPlan(housePlan);
  const shared = { deployment, provers, store: new MemorySecretStore() };
  const log: string[] = [];
  return {
    chain,
    log,
    as: (account: number) => ({ ...shared, signer: chain.accounts[account]! }),
    keeperOptions: {
      ...shared,
      signer: localWallet(HOUSE_KEEPER_ACCOUNT, chain.provider),
      signal: new AbortController().signal,
      log: (message: string) => void log.push(message),
    },
  };
}

export type RealHouse = Awaited<ReturnType<typeof deployHouse>>;

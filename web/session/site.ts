import { JsonRpcProvider } from "ethers";
import { createContext, use } from "react";
import { pollIntervalFor } from "../../games/common/chain.js";
import { connectRpc, type SecretStore } from "../../games/index.js";
import { isLocalChain, LOCAL_CHAIN_ID } from "../../prover/deployment/local-chain.js";
import type { DeployedContract } from "../../prover/deployment/record.js";
import { SheepskinError } from "../../prover/errors.js";
import type { DeploymentAnswer } from "../../prover/service/answers.js";
import { ServiceClient } from "../../prover/service/client.js";
import { BrowserSecretStore } from "./secret-store.js";

/** What is the same for every account. */
export interface Site {
  deployment: DeploymentAnswer;
  /** Any one of its contracts. Its block's hash tells this run of a local chain from the next. */
  anchor: DeployedContract;
  store: SecretStore;
  /** Only where the chain is the local one, which has free ETH and bots. */
  localChain: JsonRpcProvider | undefined;
}

/** The service that served this page. */
export const homeService: ServiceClient = new ServiceClient(new URL(".", location.href));

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  return use(SiteContext) as Site;
}

export async function loadSite(): Promise<Site> {
  if (!isSecureContext) {
    throw new SheepskinError(
      "insecure",
      "Open this page over https, or as localhost. Plain http would expose your moves.",
    );
  }
  const deployment = await homeService.deployment();
  const [anchor] = Object.values(deployment.contracts);
  if (!anchor) throw new SheepskinError("not_deployed", "Nothing is deployed yet. Run `sheepskin deploy`.");
  const { chainId, rpcUrl } = deployment;
  const localChain = chainId === LOCAL_CHAIN_ID && rpcUrl ? await connectLocalChain(rpcUrl) : undefined;
  // A browser that is short of disk may otherwise drop the secrets of a game with real stakes.
  if (!localChain) void navigator.storage.persist();
  return { deployment, anchor, store: new BrowserSecretStore(), localChain };
}

/** A page reads many things at each block, and a node of our own takes them as one request. */
async function connectLocalChain(url: string): Promise<JsonRpcProvider | undefined> {
  if (!(await isLocalChain(await connectRpc(url)))) return undefined;
  const provider = new JsonRpcProvider(url, LOCAL_CHAIN_ID, { staticNetwork: true, cacheTimeout: -1 });
  provider.pollingInterval = pollIntervalFor(LOCAL_CHAIN_ID);
  return provider;
}

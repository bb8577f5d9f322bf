// What the commands that use deployed games need: the chain, its record, and provers with the project's keys.
import type { JsonRpcProvider } from "ethers";
import { connectRpc } from "../../games/common/chain.js";
import type { Provers } from "../../games/common/contract-client.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { SheepskinError } from "../../prover/errors.js";
import { findProject } from "../../toolkit/build/project.js";
import { loadRecord } from "../../toolkit/deploy/record-file.js";
import { rpcUrl } from "./chain-options.js";
import { lazyProvers } from "./lazy-provers.js";

export async function openDeployment(options: {
  rpc?: string | undefined;
}): Promise<{ provider: JsonRpcProvider; deployment: Deployment }> {
  const provider = await connectRpc(rpcUrl(options));
  const deployment = await loadRecord(findProject().root, provider);
  if (Object.keys(deployment.contracts).length === 0) {
    throw new SheepskinError(
      "not_deployed",
      `This folder has no record of a deployment on chain ${deployment.chainId}. ` +
        "Run `sheepskin deploy`, or go to the folder that holds deployments/.",
    );
  }
  return { provider, deployment };
}

/** Builds and loads each circuit when it is first asked for. */
export function projectProvers(): Provers {
  return lazyProvers(async (name) => (await import("./project.js")).builtCircuit(name));
}

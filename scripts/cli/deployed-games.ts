// What the commands that use deployed games need: the chain, its record, and provers with the project's keys.
import type { JsonRpcProvider } from "ethers";
import { connectRpc } from "../../games/common/chain.js";
import type { Provers } from "../../games/common/contract-client.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { SheepskinError } from "../../prover/errors.js";
import type { Pool, Prover } from "../../prover/index.js";
import { findProject } from "../../toolkit/build/project.js";
import { loadRecord } from "../../toolkit/deploy/record-file.js";
import { rpcUrl } from "./chain-options.js";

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
  const loaded = new Map<string, Promise<Prover>>();
  let pool: Pool | undefined;
  const load = async (name: string): Promise<Prover> => {
    const [{ createPool }, { builtCircuit }] = await Promise.all([
      import("../../prover/index.js"),
      import("./project.js"),
    ]);
    const { zkey, wasm } = await builtCircuit(name);
    pool ??= createPool();
    return pool.load({ zkey, wasm });
  };
  return (name) => {
    const prover = loaded.get(name) ?? load(name);
    loaded.set(name, prover);
    return prover;
  };
}

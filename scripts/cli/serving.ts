// What `serve` offers beside the circuits of the project in the current folder.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../prover/errors.js";
import type { DeploymentAnswer } from "../../prover/service/answers.js";
import type { RoutePlugin } from "../../prover/service/plugin.js";
import type { Settings } from "../../prover/service/settings.js";
import { findProject } from "../../toolkit/build/project.js";

export async function gameRoutes(): Promise<RoutePlugin[]> {
  if (!findProject().bundled) return [];
  const [{ GAMES }, { provingRoutes }, { webRoutes }] = await Promise.all([
    import("../../games/list.js"),
    import("../../games/node/routes.js"),
    import("../../web/node/routes.js"),
  ]);
  return [...(await provingRoutes(GAMES)), webRoutes];
}

/** The record that CHAIN_ID names, or else the only one. A local chain's record gives way to a real chain's. */
export async function publishedDeployment({ chainId, publicRpcUrl }: Settings): Promise<DeploymentAnswer | undefined> {
  const { root } = findProject();
  const folder = join(root, "deployments");
  const recorded = (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((file) => /^\d+(?=\.json$)/.exec(file) ?? [])
    .map(Number);
  if (chainId !== undefined && !recorded.includes(chainId)) {
    throw new InputError(
      `CHAIN_ID is ${chainId}, but there is no deployments/${chainId}.json. Run \`sheepskin deploy\`.`,
    );
  }
  if (recorded.length === 0) return undefined;
  const [{ readRecord }, { LOCAL_CHAIN_ID }] = await Promise.all([
    import("../../toolkit/deploy/record-file.js"),
    import("../../prover/deployment/local-chain.js"),
  ]);
  const real = recorded.filter((id) => id !== LOCAL_CHAIN_ID);
  if (chainId === undefined && real.length > 1) {
    throw new InputError(`deployments/ has records of chains ${real.join(", ")}. Set CHAIN_ID to the one to publish.`);
  }
  return { ...(await readRecord(root, chainId ?? real[0] ?? LOCAL_CHAIN_ID)), rpcUrl: publicRpcUrl };
}

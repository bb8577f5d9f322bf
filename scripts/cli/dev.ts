// `sheepskin dev`: a local chain, the project deployed on it, and the service, all in this process.
import { once } from "node:events";
import { createServer } from "node:net";
import type { JsonRpcApiProvider } from "ethers";
import type { LocalGames } from "../../games/node/local-games.js";
import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { localWallet } from "../../prover/deployment/local-chain.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { listenError, startService } from "../../prover/service/server.js";
import { readSettings, requireKeysOffLoopback, type Settings, shutdownLimitMs } from "../../prover/service/settings.js";
import { findProject, type Project, selectCircuits } from "../../toolkit/build/project.js";
import { createDevChain } from "../../toolkit/chain/dev-chain.js";
import { buildRelease, deployRelease } from "../../toolkit/deploy/deploy-project.js";
import { localChainPort } from "./chain-options.js";
import { announce } from "./dev-banner.js";
import { untilInterrupted } from "./interrupt.js";
import { lazyProvers } from "./lazy-provers.js";
import { describeError, progress } from "./output.js";
import { plansOf } from "./project.js";

const BLOCK_TIME_MS = 1000;

interface Deployed {
  circuits: BuiltCircuit[];
  deployment: Deployment;
}

const fingerprints = ({ circuits }: Deployed): string => circuits.map(({ fingerprint }) => fingerprint).join();

export async function runDev(): Promise<void> {
  // These keys are this folder's own, so no queue worker elsewhere could prove with them.
  const settings = readSettings({ LOG_LEVEL: "warn", ...process.env, REDIS_URL: "" });
  requireKeysOffLoopback(settings);
  const chainPort = localChainPort();
  const project = findProject();
  const { provider, listen } = await createDevChain({ blockTimeMs: BLOCK_TIME_MS });
  const rpc = await listen(chainPort);
  await requireFreePort(settings);

  let current = await buildAndDeploy(project, provider);
  const games = project.bundled ? await startGames(current, provider) : undefined;
  const service = await startService({
    circuits: current.circuits,
    settings,
    routes: games?.routes ?? [],
    deployment: () => ({ ...current.deployment, rpcUrl: rpc.url }),
  });
  await games?.open(service.url);

  const redeploy = async (): Promise<void> => {
    try {
      const next = await buildAndDeploy(project, provider);
      const changed = fingerprints(next) !== fingerprints(current);
      if (changed) await service.replaceCircuits(next.circuits);
      current = next;
      if (changed) progress(`Serving ${next.circuits.map(({ name }) => name).join(", ")}`);
    } catch (error) {
      progress(`${describeError(error)}\nStill serving the last build that worked.`);
    }
  };
  // The bundled games' keepers and bots are bound to their contracts, so those are not replaced under them.
  const watcher = project.bundled
    ? undefined
    : await (await import("../../toolkit/build/watch.js")).watchProject(project, redeploy);

  const interrupted = untilInterrupted(shutdownLimitMs(settings));
  const needsKey = settings.apiKeys.length > 0;
  announce({ project, deployment: current.deployment, url: service.url, rpcUrl: rpc.url, needsKey });
  await interrupted;
  await Promise.all([watcher?.close(), games?.stop()]);
  await Promise.all([service.close(), rpc.close()]);
}

/** The service would say so too, but only after the build, and after a running `dev`'s record had been overwritten. */
async function requireFreePort({ host, port }: Settings): Promise<void> {
  const probe = createServer().listen(port, host);
  await once(probe, "listening").catch((cause) => Promise.reject(listenError(cause, { host, port })));
  await once(probe.close(), "close");
}

async function buildAndDeploy(project: Project, provider: JsonRpcApiProvider): Promise<Deployed> {
  const release = await buildRelease(project, await plansOf(project), selectCircuits(project), {
    onProgress: progress,
  });
  const { record, created } = await deployRelease(project, release, { provider, signer: localWallet(0, provider) });
  if (created.length > 0) progress(`Deployed ${created.join(", ")}`);
  return { circuits: release.circuits, deployment: record };
}

async function startGames({ circuits, deployment }: Deployed, provider: JsonRpcApiProvider): Promise<LocalGames> {
  const [{ GAMES }, { startLocalGames }, { webRoutes }] = await Promise.all([
    import("../../games/list.js"),
    import("../../games/node/local-games.js"),
    import("../../web/node/routes.js"),
  ]);
  // Keepers and bots have a thread of their own, so that a flood of requests cannot make them miss a deadline.
  const provers = lazyProvers(async (name) => circuits.find((circuit) => circuit.name === name) as BuiltCircuit, {
    threads: 1,
    tableBudgetBytes: 0,
  });
  const games = await startLocalGames({ games: GAMES, deployment, provider, provers, log: progress });
  return { ...games, routes: [...games.routes, webRoutes] };
}

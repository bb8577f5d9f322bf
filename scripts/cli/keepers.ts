// `sheepskin keeper`
import { randomUUID } from "node:crypto";
import type { Wallet } from "ethers";
import { FileSecretStore } from "../../games/common/node/file-secret-store.js";
import type { Game, RunningKeeper } from "../../games/common/node/game.js";
import { GAMES } from "../../games/list.js";
import { cardsUrl } from "../../games/poker/card-request.js";
import { isLocalChain } from "../../prover/deployment/local-chain.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { InputError } from "../../prover/errors.js";
import type { Service } from "../../prover/service/server.js";
import { isLoopback, readSettings, requireKeysOffLoopback, type Settings } from "../../prover/service/settings.js";
import { openDeployment, projectProvers } from "./deployed-games.js";
import { untilInterrupted } from "./interrupt.js";
import { progress, report } from "./output.js";
import { loadSigner } from "./signer.js";

export interface KeeperFlags {
  rpc?: string;
  keystore?: string;
  url?: string;
  confirmations?: number;
  replaceSecret?: boolean;
}

type KeptGame = Game & Required<Pick<Game, "keeper">>;

const KEPT_GAMES = GAMES.filter((game): game is KeptGame => game.keeper !== undefined);

export async function runKeepers(names: string[], flags: KeeperFlags): Promise<void> {
  const unknown = names.find((name) => !KEPT_GAMES.some((game) => game.name === name));
  if (unknown) throw new InputError(`${unknown} has no keeper. These do: ${namesOf(KEPT_GAMES)}.`);
  const { provider, deployment } = await openDeployment(flags);
  const games = chooseGames(names, deployment);
  const servesPlayers = games.some(({ keeper }) => keeper.servesPlayers);
  const settings = servesPlayers ? serviceSettings(flags.url, deployment, await isLocalChain(provider)) : undefined;

  // Keepers that are given the same signer take turns with its nonces.
  const ownKey = flags.keystore || process.env.SHEEPSKIN_PRIVATE_KEY?.trim();
  const ownSigner = ownKey ? await loadSigner(provider, flags) : undefined;
  const signerOf = async ({ keeper }: KeptGame): Promise<Wallet> => ownSigner ?? loadSigner(provider, keeper);

  const shutdown = new AbortController();
  const interrupted = untilInterrupted().then(() => shutdown.abort());
  let announceUrl: (url: string) => void = () => undefined;
  const serviceUrl = new Promise<string>((resolve) => {
    announceUrl = resolve;
  });
  const store = new FileSecretStore();
  const { confirmations, replaceSecret } = flags;
  const shared = { deployment, store, provers: projectProvers(), serviceUrl, confirmations, replaceSecret };
  const running: RunningKeeper[] = [];
  let service: Service | undefined;
  try {
    const accounts: Record<string, string> = {};
    for (const game of games) {
      const signer = await signerOf(game);
      const log = (message: string): void => progress(`${new Date().toISOString()} ${game.name}: ${message}`);
      running.push(await game.keeper.start({ ...shared, signer, log, signal: shutdown.signal }));
      accounts[game.name] = signer.address;
    }
    if (settings) {
      const { startService } = await import("../../prover/service/server.js");
      service = await startService({ circuits: [], settings, routes: running.flatMap(({ routes }) => routes ?? []) });
      announceUrl(flags.url ?? service.url);
    }
    if (shutdown.signal.aborted) return;
    report(
      { chainId: deployment.chainId, accounts, secrets: store.folder, url: service?.url },
      [
        ...Object.entries(accounts).map(
          ([name, account]) => `Keeping ${name} on chain ${deployment.chainId} as ${account}`,
        ),
        ...(service ? [`Players are served at ${service.url}`] : []),
        `Back up ${store.folder}: open bets cannot be answered without it`,
      ].join("\n"),
    );
    await interrupted;
  } finally {
    shutdown.abort();
    await Promise.all([service?.close(), ...running.map((keeper) => keeper.stop())]);
  }
}

function chooseGames(names: string[], deployment: Deployment): KeptGame[] {
  const deployed = KEPT_GAMES.filter((game) => isIn(deployment, game));
  const absent = names.find((name) => !deployed.some((game) => game.name === name));
  if (absent) {
    throw new InputError(
      `${absent} is not deployed on chain ${deployment.chainId}. Run \`sheepskin deploy ${absent}\`.`,
    );
  }
  if (deployed.length === 0) {
    throw new InputError(
      `Nothing on chain ${deployment.chainId} needs a keeper. Deploy one of ${namesOf(KEPT_GAMES)}.`,
    );
  }
  return deployed.filter(({ name }) => names.length === 0 || names.includes(name));
}

/** Checked before anything is sent, since a dealer that players cannot reach would only cost them their hands. */
function serviceSettings(url: string | undefined, { chainId }: Deployment, local: boolean): Settings {
  if (!url && !local) throw new InputError("Pass --url with the https:// address at which players reach this dealer.");
  const route = url ? cardsUrl(url, chainId) : undefined;
  if (route?.username || route?.password || route?.search || route?.hash) {
    throw new InputError("--url is published on chain, so it must have no user name, password, query or fragment.");
  }
  // The keeper's service proves nothing, so it has no use for a queue.
  const settings = readSettings({ ...process.env, REDIS_URL: "" });
  requireKeysOffLoopback(settings);
  if (!route || isLoopback(route.hostname)) return settings;
  // Players come through a proxy. With no key the service would refuse the public name, and limit nobody's rate; and
  // unless it trusted the proxy, one caller could use up the rate of all.
  const { apiKeys, trustedProxies } = settings;
  return {
    ...settings,
    apiKeys: apiKeys.length > 0 ? apiKeys : [randomUUID()],
    trustedProxies: trustedProxies.length > 0 ? trustedProxies : ["127.0.0.1", "::1"],
  };
}

function isIn({ contracts }: Deployment, { plan }: Game): boolean {
  return plan.steps.every((step) => !("deploy" in step) || step.localOnly || (step.as ?? step.deploy) in contracts);
}

function namesOf(games: Game[]): string {
  return games.map(({ name }) => name).join(", ");
}

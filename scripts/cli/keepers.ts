// `sheepskin keeper`
import type { Wallet } from "ethers";
import { FileSecretStore } from "../../games/common/node/file-secret-store.js";
import type { Game, RunningKeeper } from "../../games/common/node/game.js";
import { GAMES } from "../../games/list.js";
import { isLocalChain } from "../../prover/deployment/local-chain.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { InputError } from "../../prover/errors.js";
import type { Service } from "../../prover/service/server.js";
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
  const games = KEPT_GAMES.filter((game) => (names.length > 0 ? names.includes(game.name) : isIn(deployment, game)));
  if (games.length === 0) {
    throw new InputError(
      `Nothing on chain ${deployment.chainId} needs a keeper. Deploy one of ${namesOf(KEPT_GAMES)}.`,
    );
  }
  const local = await isLocalChain(provider);
  const needsUrl = games.find(({ keeper }) => keeper.servesPlayers);
  if (needsUrl && !local && !flags.url) {
    throw new InputError(`Pass --url with the https:// address at which ${needsUrl.name} players reach this keeper.`);
  }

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
    const routes = running.flatMap(({ routes }) => routes ?? []);
    if (routes.length > 0) {
      const { startService } = await import("../../prover/service/server.js");
      service = await startService({ circuits: [], routes });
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

function isIn({ contracts }: Deployment, { plan }: Game): boolean {
  return plan.steps.every((step) => !("deploy" in step) || step.localOnly || (step.as ?? step.deploy) in contracts);
}

function namesOf(games: Game[]): string {
  return games.map(({ name }) => name).join(", ");
}

import { setMaxListeners } from "node:events";
import { hexlify, type JsonRpcApiProvider, parseEther, randomBytes, toQuantity, Wallet } from "ethers";
import { isLocalChain, localWallet } from "../../prover/deployment/local-chain.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { SheepskinError } from "../../prover/errors.js";
import { ServiceError } from "../../prover/service/errors.js";
import type { RoutePlugin } from "../../prover/service/plugin.js";
import type { Account } from "../common/chain.js";
import type { Provers } from "../common/contract-client.js";
import type { Game, RunningKeeper, TaskContext } from "../common/node/game.js";
import { MemorySecretStore } from "../common/secret-store.js";
import { botRoutes } from "./bot-routes.js";
import { provingRoutes } from "./routes.js";

export interface LocalGamesOptions {
  games: Game[];
  deployment: Deployment;
  provider: JsonRpcApiProvider;
  provers: Provers;
  log(message: string): void;
}

export interface LocalGames {
  /** Proving routes, keepers' routes and the bots' route. */
  routes: RoutePlugin[];
  /** Call it once the service listens. It tells the keepers their address, and lets each game set itself up. */
  open(serviceUrl: string): Promise<void>;
  stop(): Promise<void>;
}

const TEST_BALANCE = parseEther("10000");
const MAX_BOTS = 64;

/** Runs the keepers, and the bots that are asked for, on a local chain that ends with this process. */
export async function startLocalGames(options: LocalGamesOptions): Promise<LocalGames> {
  const { games, deployment, provider, provers, log } = options;
  if (!(await isLocalChain(provider))) throw new SheepskinError("not_local", "Bots run only on the local chain.");

  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const store = new MemorySecretStore();
  const contextFor = (game: Game, signer: Account): TaskContext => {
    const { signal } = shutdown;
    return { deployment, provers, store, signer, signal, log: (message) => log(`${game.name}: ${message}`) };
  };

  async function newAccount(): Promise<Account> {
    const wallet = new Wallet(hexlify(randomBytes(32)), provider);
    await provider.send("hardhat_setBalance", [wallet.address, toQuantity(TEST_BALANCE)]);
    return wallet;
  }

  const bots = new Set<Promise<unknown>>();
  async function seatBot(name: string, id: bigint): Promise<string> {
    const game = games.find((game) => game.name === name);
    if (!game?.seatBot) {
      const names = games.filter((game) => game.seatBot).map((game) => game.name);
      throw new ServiceError("not_found", `There are no bots for ${name}, only for ${names.join(", ")}.`);
    }
    if (bots.size >= MAX_BOTS) throw new ServiceError("busy", "Every bot is in a game.", { retryAfterSeconds: 10 });
    const context = contextFor(game, await newAccount());
    const seated = game.seatBot(context, id);
    // A refused seat is the caller's to hear about; a later failure has only the log.
    const onFailure = (error: Error): void => context.log(`the bot in game ${id} stopped: ${error.message}`);
    const running = Promise.allSettled([seated.then(({ finished }) => finished.catch(onFailure))]);
    bots.add(running);
    void running.then(() => bots.delete(running));
    await seated;
    return context.signer.address;
  }

  let announceUrl: (url: string) => void;
  const serviceUrl = new Promise<string>((resolve) => {
    announceUrl = resolve;
  });
  const keepers: RunningKeeper[] = [];
  for (const game of games) {
    if (!game.keeper) continue;
    const signer = localWallet(game.keeper.localAccount, provider);
    keepers.push(await game.keeper.start({ ...contextFor(game, signer), serviceUrl }));
  }

  return {
    routes: [...(await provingRoutes(games)), ...keepers.flatMap(({ routes }) => routes ?? []), botRoutes(seatBot)],
    async open(url) {
      announceUrl(url);
      const deployer = localWallet(0, provider);
      for (const game of games) {
        const seat = async (id: bigint): Promise<void> => void (await seatBot(game.name, id));
        await game.setUpLocal?.({ ...contextFor(game, deployer), newAccount, seatBot: seat });
      }
    },
    async stop() {
      shutdown.abort();
      await Promise.all([...keepers.map((keeper) => keeper.stop()), ...bots]);
    },
  };
}

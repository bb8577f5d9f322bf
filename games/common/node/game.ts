// Every CLI start reads each game's definition, so a definition holds only data and imports its code when called.
import type { DeployPlan } from "../../../prover/deployment/plan.js";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import type { Account } from "../chain.js";
import type { ClientOptions } from "../contract-client.js";
import type { Terminal } from "./terminal.js";

/** What a bot or a keeper runs with. It can be passed to a client as it is. */
export interface TaskContext extends ClientOptions {
  /** Aborts when the process shuts down. */
  signal: AbortSignal;
  log(message: string): void;
}

export interface KeeperContext extends TaskContext {
  /** Where players reach the keeper's routes. It resolves only after `start` has returned them. */
  serviceUrl: Promise<string>;
  /** Commits a fresh secret as soon as nothing is open. */
  replaceSecret?: boolean | undefined;
}

export interface RunningKeeper {
  routes?: RoutePlugin;
  /** Resolves once the keeper has stopped. */
  stop(): Promise<void>;
}

export interface SeatedBot {
  /** Resolves when the bot's game is over, or its signal aborts. */
  finished: Promise<void>;
}

export interface LocalContext extends TaskContext {
  /** A fresh account with 10,000 test ETH. The context's own signer is the deployer. */
  newAccount(): Promise<Account>;
  /** Does what `POST /v1/games/:game/bots` does. */
  seatBot(id: bigint): Promise<void>;
}

export interface PlayContext extends ClientOptions {
  terminal: Terminal;
  /** The command's options, by commander's camel-case names. */
  flags: Record<string, string | boolean | undefined>;
  /** Asks the service to seat a bot in this game or table. Only the local chain has it. */
  requestBot?: ((id: bigint) => Promise<void>) | undefined;
}

/** `sheepskin play <name>`. */
export interface PlayCommand {
  name: string;
  description: string;
  /** In commander's syntax: `["--stake <eth>", "what each player bets"]`. */
  options?: [flags: string, description: string][];
  /** Resolves to what `--json` prints. */
  run(context: PlayContext): Promise<unknown>;
}

export interface Game {
  /** As in `sheepskin deploy <name>` and `/v1/games/<name>/…`. */
  name: string;
  plan: DeployPlan;
  /** Routes that need no chain, which `serve` has too. */
  routes?(): Promise<RoutePlugin>;
  /** Seats a bot, on a fresh funded account, in the game or table `id`. It rejects if there is no seat. */
  seatBot?(context: TaskContext, id: bigint): Promise<SeatedBot>;
  keeper?: {
    /** The numbered account that the plan makes the keeper on the local chain. */
    localAccount: number;
    /** It has routes, so it needs an address that players can reach. */
    servesPlayers?: boolean;
    start(context: KeeperContext): Promise<RunningKeeper>;
  };
  /** Runs on a new local chain once keepers and service are up, to open a table, say. */
  setUpLocal?(context: LocalContext): Promise<void>;
  plays: PlayCommand[];
}

// What `sheepskin play` gives each game's screen: a chain, a deployment, an account, provers and a terminal.
import type { JsonRpcProvider, Wallet } from "ethers";
import { formatAmount } from "../../games/common/amounts.js";
import { connectRpc } from "../../games/common/chain.js";
import type { Provers } from "../../games/common/contract-client.js";
import { FileSecretStore } from "../../games/common/node/file-secret-store.js";
import type { PlayCommand, PlayContext } from "../../games/common/node/game.js";
import { Terminal } from "../../games/common/node/terminal.js";
import { isLocalChain, localWallet } from "../../prover/deployment/local-chain.js";
import type { Deployment } from "../../prover/deployment/record.js";
import { InputError, SheepskinError } from "../../prover/errors.js";
import { ServiceClient } from "../../prover/service/client.js";
import { openDeployment, projectProvers } from "./deployed-games.js";
import { untilInterrupted } from "./interrupt.js";
import { lazyProvers } from "./lazy-provers.js";
import { report, wantsJson } from "./output.js";
import { loadSigner } from "./signer.js";

export type PlayFlags = PlayContext["flags"] & {
  service?: string;
  rpc?: string;
  keystore?: string;
  account?: string;
  proveRemotely?: boolean;
};

interface Venue {
  provider: JsonRpcProvider;
  deployment: Deployment;
  provers: Provers;
  service?: ServiceClient;
}

/** Account 0 deploys, and the last two are the house's and the dealer's. */
const LAST_PLAYER_ACCOUNT = 17;
/** Time for a transaction in flight to be mined, and for the one that takes it back to be sent. */
const LEAVING_MS = 30_000;
/** The status by which shells know that Ctrl-C ended a command. */
const INTERRUPTED = 130;

export async function runPlay(game: string, screen: PlayCommand, flags: PlayFlags): Promise<void> {
  const { provider, service, ...venue } = await (flags.rpc && !flags.service ? folderVenue : serviceVenue)(flags);
  const local = await isLocalChain(provider);
  const signer = await playerAccount(provider, local, flags);
  const requestBot = async (id: bigint): Promise<void> => void (await service?.call(`v1/games/${game}/bots`, { id }));

  const terminal = new Terminal(process.stdin, wantsJson() ? process.stderr : process.stdout);
  // A closed window must not leave a stake open for anyone to win on time.
  void untilInterrupted(LEAVING_MS).then(() => terminal.leave());
  let result: unknown;
  try {
    const balance = await provider.getBalance(signer);
    const roughly = formatAmount(balance - (balance % 10n ** 14n));
    const chain = local ? "the local chain" : `chain ${venue.deployment.chainId}`;
    terminal.say(terminal.style("dim", `You are ${signer.address} on ${chain},\nwith ${roughly}.`));
    result = await screen.run({
      ...venue,
      signer,
      store: new FileSecretStore(),
      terminal,
      flags,
      requestBot: local && service ? requestBot : undefined,
      onTransaction({ state, hash }) {
        if (state === "pending" && !local) terminal.status(`Waiting for transaction ${hash}`);
      },
    });
  } catch (error) {
    const chosen = terminal.signal.aborted && error instanceof SheepskinError && error.code === "left";
    if (!chosen || wantsJson()) throw error;
    terminal.say(error.message);
    process.exitCode = INTERRUPTED;
  } finally {
    terminal.close();
  }
  if (wantsJson()) report(result, "");
}

async function folderVenue(flags: PlayFlags): Promise<Venue> {
  if (flags.proveRemotely) throw new InputError("--prove-remotely needs --service, to say who is to prove.");
  return { ...(await openDeployment(flags)), provers: projectProvers() };
}

async function serviceVenue({ service: url, rpc, proveRemotely }: PlayFlags): Promise<Venue> {
  const address = url?.trim() || `http://127.0.0.1:${process.env.PORT?.trim() || 3000}`;
  const service = new ServiceClient(address, { apiKey: process.env.SHEEPSKIN_API_KEY });
  const deployment = await service.deployment().catch((error: SheepskinError) => {
    if (error.code !== "unreachable" || url) throw error;
    throw new SheepskinError(error.code, `${error.message} Run \`npm start\` in another terminal, or pass --service.`);
  });
  const chain = rpc?.trim() || deployment.rpcUrl;
  if (!chain) throw new InputError(`The service names no RPC server for chain ${deployment.chainId}. Pass --rpc.`);
  const provers = proveRemotely ? service.circuit : lazyProvers((name) => service.circuit(name).artifacts());
  return { provider: await connectRpc(chain), deployment, provers, service };
}

async function playerAccount(provider: JsonRpcProvider, local: boolean, flags: PlayFlags): Promise<Wallet> {
  const { account, keystore } = flags;
  if (account === undefined) return loadSigner(provider, { keystore, localAccount: 1 });
  if (!local || keystore) throw new InputError("--account is for the local chain, in place of --keystore.");
  if (!/^[1-9]\d?$/.test(account) || Number(account) > LAST_PLAYER_ACCOUNT) {
    throw new InputError(`--account must be a number from 1 to ${LAST_PLAYER_ACCOUNT}.`);
  }
  return localWallet(Number(account), provider);
}

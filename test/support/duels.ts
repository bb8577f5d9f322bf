import { type BaseContract, parseEther } from "ethers";
import { type ClientOptions, MemorySecretStore, RpsClient, WolfClient, wolfBot } from "../../games/index.js";
import { rps } from "../../games/rps/node/game.js";
import { wolf } from "../../games/wolf/node/game.js";
import { g1Json, g2Json } from "../../prover/groth16/proof.js";
import { startChain, type TestChain } from "./chain.js";
import { recordOf } from "./deployment.js";
import { provers } from "./provers.js";

export const STAKE = parseEther("0.01");

function tableFor(chain: TestChain, shared: Pick<ClientOptions, "deployment" | "provers">) {
  const store = new MemorySecretStore();
  const options = (account: number, more?: Partial<ClientOptions>) => ({
    ...shared,
    store,
    signer: chain.accounts[account]!,
    ...more,
  });
  return {
    chain,
    deployment: shared.deployment,
    options,
    rps: (account: number, more?: Partial<ClientOptions>) => new RpsClient(options(account, more)),
    wolf: (account: number, more?: Partial<ClientOptions>) => new WolfClient(options(account, more)),
  };
}

export type DuelTable = ReturnType<typeof tableFor>;

/** Both games as `sheepskin deploy` puts them on a chain, and clients for them by account number. */
export async function deployDuels(plans = [rps.plan, wolf.plan]) {
  const chain = await startChain();
  return tableFor(chain, { deployment: await chain.deployPlan(plans), provers });
}

/** The same with verifiers that accept anything, and a prover that proves nothing. */
export async function deployDuelsWithoutProofs() {
  const chain = await startChain();
  const [verifier, poseidon] = [await chain.deploy("CredulousVerifier"), await chain.deploy("PoseidonT4")];
  const deployment = await recordOf({
    RockPaperScissors: await chain.deploy<BaseContract>("RockPaperScissors", verifier, poseidon),
    HuntingTheWolf: await chain.deploy<BaseContract>("HuntingTheWolf", verifier, verifier),
  });
  const [g1, g2] = [g1Json(undefined), g2Json(undefined)];
  const proof = { pi_a: g1, pi_b: g2, pi_c: g1, protocol: "groth16", curve: "bn128" };
  return tableFor(chain, { deployment, provers: () => ({ prove: async () => ({ proof, publicSignals: ["0"] }) }) });
}

/** Lets each player move in turn until neither can, with no polling. */
export async function playWolf(players: WolfClient[], id: bigint, strategy = wolfBot) {
  for (let moved = true; moved; ) {
    moved = false;
    for (const player of players) moved = (await player.advance(id, strategy)) || moved;
  }
  return players[0]!.game(id);
}

import { type BaseContract, parseEther } from "ethers";
import { toProofStruct } from "../../games/common/contract-client.js";
import {
  type Board,
  type ClientOptions,
  MemorySecretStore,
  RpsClient,
  WolfClient,
  wolfBot,
} from "../../games/index.js";
import { rps } from "../../games/rps/node/game.js";
import { wolf } from "../../games/wolf/node/game.js";
import { packBoard } from "../../games/wolf/rules.js";
import { g1Json, g2Json, type ProofResult } from "../../prover/groth16/proof.js";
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

const [g1, g2] = [g1Json(undefined), g2Json(undefined)];
const nothingProved = {
  proof: { pi_a: g1, pi_b: g2, pi_c: g1, protocol: "groth16", curve: "bn128" },
  publicSignals: ["0"],
} as ProofResult;
export const NO_PROOF = toProofStruct(nothingProved);

/** The same with verifiers that accept anything, and a prover that proves nothing. */
export async function deployDuelsWithoutProofs() {
  const chain = await startChain();
  const [verifier, poseidon] = [await chain.deploy("CredulousVerifier"), await chain.deploy("PoseidonT4")];
  const deployment = await recordOf({
    RockPaperScissors: await chain.deploy<BaseContract>("RockPaperScissors", verifier, poseidon),
    HuntingTheWolf: await chain.deploy<BaseContract>("HuntingTheWolf", verifier, verifier),
  });
  return tableFor(chain, { deployment, provers: () => ({ prove: async () => nothingProved }) });
}

/** Two players of a wolf contract with the table's verifiers, whose shuffles give these boards in each game. */
export async function scriptedWolves(table: DuelTable, boards: Board[]) {
  const { contract } = table.wolf(1);
  const verifiers = [await contract.KILL_VERIFIER(), await contract.SHOT_VERIFIER()];
  const HuntingTheWolf = await table.chain.deploy<BaseContract>("ScriptedWolf", ...verifiers, boards.map(packBoard));
  const deployment = await recordOf({ HuntingTheWolf });
  return [table.wolf(1, { deployment }), table.wolf(2, { deployment })] as const;
}

/** `"12/X0"` is two rows: sheep 1 and 2, then a corpse and bare ground. */
export const boardOf = (text: string): Board =>
  text.split("/").map((row) => [...row].map((cell) => (cell === "X" ? cell : Number(cell))));

/** The name of the contract's error, and the sentence that the client makes of it. */
export const refusal = (call: Promise<unknown>) =>
  call.then(
    () => "accepted",
    (error) => `${error.errorName ?? error.code}: ${error.message}`,
  );

/** Lets each player move in turn until neither can, with no polling. */
export async function playWolf(players: WolfClient[], id: bigint, strategy = wolfBot) {
  for (let moved = true; moved; ) {
    moved = false;
    for (const player of players) moved = (await player.advance(id, strategy)) || moved;
  }
  return players[0]!.game(id);
}

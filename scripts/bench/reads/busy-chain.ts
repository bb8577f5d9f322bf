import { Contract, toQuantity, ZeroAddress } from "ethers";
import type { ClientOptions } from "../../../games/common/contract-client.js";
import { MemorySecretStore, RPS_MINIMUM_BET, RpsClient, WolfClient, wolfBot } from "../../../games/index.js";
import { wolf } from "../../../games/wolf/node/game.js";
import type { DeployPlan } from "../../../prover/deployment/plan.js";
import { deployedContract } from "../../../prover/deployment/record.js";
import { packagePath } from "../../../prover/package-path.js";
import { findProject } from "../../../toolkit/build/project.js";
import { TestChain } from "../../../toolkit/chain/test-chain.js";
import { compileContracts } from "../../../toolkit/contracts/compile.js";
import { projectProvers } from "../../cli/deployed-games.js";

const GAMES = 10_000;
const USERNAMES = 2000;
/** With blocks of two seconds, as on Base, the games fall within a week, so that none is too old to be still open. */
const BLOCK_SECONDS = 2;
const BLOCKS_BEFORE = 700_000;
const BLOCKS_AFTER = 290_000;
const BLOCKS_A_MOVE = 10;
/** What fits a block. */
const BATCH = 50;
const GAS = { gasLimit: 16_000_000 };

const CROWDED_RPS: DeployPlan = {
  name: "rps",
  steps: [
    { deploy: "Crowd" },
    { deploy: "PoseidonT4" },
    { deploy: "RockPaperScissors", args: [{ contract: "Crowd" }, { contract: "PoseidonT4" }] },
  ],
};

/**
 * A chain of a million blocks. The player's wolf match and their one game of rock-paper-scissors, which is unfinished,
 * are the oldest on it, so that a search has the furthest to go.
 */
export async function busyChain(): Promise<{ chain: TestChain; player: ClientOptions }> {
  const cache = packagePath(".sheepskin/cache");
  const contracts = await compileContracts(packagePath(), "scripts/bench/reads", { cache });
  const chain = await TestChain.start(contracts, findProject(packagePath()));
  const deployment = await chain.deployPlan([CROWDED_RPS, wolf.plan]);
  const player = { deployment, provers: projectProvers(), store: new MemorySecretStore(), signer: chain.accounts[1] };
  const other = { ...player, signer: chain.accounts[2] };
  const skip = (blocks: number): Promise<unknown> =>
    chain.provider.send("hardhat_mine", [toQuantity(blocks), toQuantity(BLOCK_SECONDS)]);

  await skip(BLOCKS_BEFORE);
  const [shepherd, hunted] = [new WolfClient(player), new WolfClient(other)];
  await hunted.join(await shepherd.create({ rows: 5, columns: 5 }));
  while ((await shepherd.advance(1n, wolfBot)) || (await hunted.advance(1n, wolfBot))) await skip(BLOCKS_A_MOVE);

  const rps = new RpsClient(player);
  const bet = { move: "rock", stake: RPS_MINIMUM_BET, expiresIn: 7 * 86_400 } as const;
  await rps.create(bet);

  const { address, abi } = deployedContract(deployment, "Crowd");
  const crowd = new Contract(address, abi, chain.accounts[0]);
  const noProof = { a: [0, 0], b: Array(2).fill([0, 0]), c: [0, 0] };
  const expiry = (await chain.now()) + 86_400;
  const create = rps.contract.interface.encodeFunctionData("create", [1, noProof as never, ZeroAddress, expiry]);
  const game = rps.deployed.address;
  for (let played = 0; played < GAMES; played += BATCH) {
    await crowd.getFunction("play")(game, create, BATCH, { ...GAS, value: BigInt(BATCH) * RPS_MINIMUM_BET });
    if (played < USERNAMES) await crowd.getFunction("name")(game, played, BATCH, GAS);
  }
  await skip(BLOCKS_AFTER);
  for (let open = 0; open < 5; open++) await new RpsClient(other).create(bet);
  return { chain, player };
}

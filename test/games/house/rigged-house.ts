import { type Contract, parseEther, parseUnits } from "ethers";
import type { Account } from "../../../games/common/chain.js";
import type { ClientOptions } from "../../../games/common/contract-client.js";
import { MemorySecretStore } from "../../../games/common/secret-store.js";
import { shoeOf } from "../../../games/house/blackjack-rules.js";
import { flipWins } from "../../../games/house/chance.js";
import {
  BlackjackClient,
  DoublerClient,
  RouletteClient,
  rouletteSpot,
  winningNumber,
} from "../../../games/house/index.js";
import type { House } from "../../../generated/contracts/index.js";
import type { Deployment } from "../../../prover/deployment/record.js";
import { startChain } from "../../support/chain.js";
import { recordOf } from "../../support/deployment.js";

export const eth = (amount: number | string) => parseEther(String(amount));
export const chip = (stake: number, name: string | number) => ({ stake: eth(stake), spot: rouletteSpot(name) });
export const BANKROLL = eth(100);
export const GAS_PRICE = parseUnits("4", "gwei");
/** The chain's base fee stays under half of `GAS_PRICE`, so these are exact. */
export const FEES = { wager: 380_000n * GAS_PRICE, move: 280_000n * GAS_PRICE, chip: 30_000n * GAS_PRICE };
export const ANSWER_TIME = 30 * 60;
export const TURN_TIME = 10 * 60;

const ZERO_PAIR = [0, 0] as [number, number];
export const NO_PROOF = { a: ZERO_PAIR, b: [ZERO_PAIR, ZERO_PAIR] as any, c: ZERO_PAIR };

const found = new Map<string, bigint>();
function firstAnswer(key: string, fits: (answer: bigint) => boolean) {
  let answer = found.get(key) ?? 0n;
  while (!fits(answer)) answer++;
  found.set(key, answer);
  return answer;
}

export const flipping = (win: boolean) => firstAnswer(`flip ${win}`, (answer) => flipWins(answer) === win);
export const landingOn = (number: number) =>
  firstAnswer(`spin ${number}`, (answer) => winningNumber(answer) === number);

/** An answer whose first cards have these ranks, such as `A K 5`. `T` is any card that counts ten. */
export const dealing = (ranks: string) =>
  firstAnswer(ranks, (answer) => {
    const shoe = shoeOf(answer);
    return ranks.split(" ").every((rank) => (rank === "T" ? "10JQK".includes(shoe().rank) : shoe().rank === rank));
  });

export const optionsFor = (deployment: Deployment, signer: Account): ClientOptions => ({
  deployment,
  signer,
  store: new MemorySecretStore(),
  provers: () => Promise.reject(new Error("Players of the house prove nothing")),
});

/** The real contracts and clients, with a verifier that lets the test choose the house's answers. */
export async function startRiggedHouse() {
  const chain = await startChain();
  const [owner, keeper] = chain.accounts;
  const verifier = await chain.deploy("AnyHouseProof");
  const house = await chain.deploy<House>("House", verifier, owner, keeper, BANKROLL, GAS_PRICE);
  const doorway = await chain.deploy<Contract>("MaybeDoubler", house);
  await house.fund({ value: BANKROLL });
  await house.connect(keeper).commitSecret(1);
  const deployment = await recordOf({ House: house });

  const player = (account: number) => ({
    address: chain.accounts[account]!.address,
    house: house.connect(chain.accounts[account]),
    doubler: new DoublerClient(optionsFor(deployment, chain.accounts[account]!)),
    roulette: new RouletteClient(optionsFor(deployment, chain.accounts[account]!)),
    blackjack: new BlackjackClient(optionsFor(deployment, chain.accounts[account]!)),
    credit: () => house.creditOf(chain.accounts[account]!),
  });
  return {
    chain,
    house,
    doorway,
    keeper: house.connect(keeper),
    deployment,
    player,
    alice: player(2),
    bob: player(3),
    answer: (id: bigint, value: bigint) => house.connect(keeper).answer(id, value, NO_PROOF, { gasLimit: 300_000 }),
    refusal: async (call: Promise<unknown>) => (await chain.revertOf(call)).name,
    reset: await chain.snapshot(),
  };
}

export type RiggedHouse = Awaited<ReturnType<typeof startRiggedHouse>>;

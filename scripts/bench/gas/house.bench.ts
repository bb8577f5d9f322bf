// Receipt gas of the house's games. One answer is checked by the real verifier. For the rest a verifier that says yes
// at once takes its place, so that the answers can be seeded and the figures are the same on every run.
import { id as hashOf, parseEther } from "ethers";
import { type ClientOptions, toProofStruct } from "../../../games/common/contract-client.js";
import { keeperValueInput, requestSeed, secretCommitment } from "../../../games/common/keeper-value.js";
import { MemorySecretStore } from "../../../games/common/secret-store.js";
import {
  applyAnswer,
  BLACKJACK_MOVES,
  handStake,
  insurancePrice,
  legalMoves,
  mayInsure,
  shoeOf,
} from "../../../games/house/blackjack-rules.js";
import { HOUSE_CIRCUIT, HOUSE_PURPOSE } from "../../../games/house/chance.js";
import {
  BlackjackClient,
  type BlackjackHand,
  type BlackjackMove,
  DoublerClient,
  handTotal,
  ROULETTE_SPOTS,
  RouletteClient,
  SkateSwagClient,
  TricksClient,
} from "../../../games/house/index.js";
import { HOUSE_KEEPER_ACCOUNT, housePlan } from "../../../games/house/plan.js";
import { pascalCase } from "../../../prover/deployment/plan.js";
import { packagePath } from "../../../prover/package-path.js";
import { findProject } from "../../../toolkit/build/project.js";
import { TestChain } from "../../../toolkit/chain/test-chain.js";
import { projectProvers } from "../../cli/deployed-games.js";

const STAKE = parseEther("0.01");
const SECRET = 1n;
const ALWAYS_TRUE = "0x600160005260206000f3";
const ROUNDS = 20;
const HANDS = 500;

/** Runs `action`, and counts the gas of all that it sent towards the mean of each named figure. */
type Meter = <T>(names: string | string[], action: () => Promise<T>) => Promise<T>;

interface Casino {
  chain: TestChain;
  meter: Meter;
  as(account: number): ClientOptions;
  /** Answers with the next seeded value, and returns it. */
  answer(id: bigint): Promise<bigint>;
}

export default async function houseGas(): Promise<Record<string, number>> {
  const chain = await TestChain.start([], findProject(packagePath()));
  const deployment = await chain.deployPlan(housePlan);
  const shared = { deployment, provers: projectProvers(), store: new MemorySecretStore() };
  const as = (account: number): ClientOptions => ({ ...shared, signer: chain.accounts[account] ?? chain.accounts[0] });
  const { meter, means } = meterOf(chain);

  const keeper = new DoublerClient(as(HOUSE_KEEPER_ACCOUNT));
  const house = keeper.contract;
  await meter("houseCommitSecret", () => house.commitSecret(secretCommitment(SECRET)));
  const provedAnswer = async (): Promise<Parameters<typeof house.answer>> => {
    const id = await new DoublerClient(as(1)).flip(STAKE);
    const { hash: blockHash } = await keeper.head();
    const seed = requestSeed({
      ...deployment,
      purpose: HOUSE_PURPOSE,
      contract: keeper.deployed.address,
      id,
      blockHash,
    });
    const result = await keeper.prove(HOUSE_CIRCUIT, keeperValueInput(SECRET, seed));
    return [id, result.publicSignals[0] as string, toProofStruct(result)];
  };
  // The first answer also pays for the keeper's account of fees.
  const [first, second] = [await provedAnswer(), await provedAnswer()];
  await house.answer(...first);
  await meter("houseAnswer", () => house.answer(...second));
  for (const [id] of [first, second]) await house.settle(id);

  await chain.provider.send("hardhat_setCode", [await house.VERIFIER(), ALWAYS_TRUE]);
  let answers = 0;
  const answer = async (id: bigint): Promise<bigint> => {
    const value = BigInt(hashOf(`${answers++}`)) >> 3n;
    await meter("houseAnswerLessProof", () => house.answer(id, value, first[2], GAS));
    return value;
  };
  for (const play of [playDoubler, playRoulette, playBlackjack, playPastimes, missAnswers, runHouse]) {
    await play({ chain, meter, as, answer });
  }
  return { ...means(), houseDeploy: Number((await chain.provider.getBlock(keeper.deployed.blockNumber))?.gasUsed) };
}

/** Spares the chain an estimate. */
const GAS = { gasLimit: 1_000_000 };

function meterOf({ provider }: TestChain): { meter: Meter; means(): Record<string, number> } {
  const tallies = new Map<string, { gas: number; count: number }>();
  const meter: Meter = async (names, action) => {
    const start = await provider.getBlockNumber();
    const result = await action();
    let gas = 0;
    for (let block = await provider.getBlockNumber(); block > start; block--) {
      gas += Number((await provider.getBlock(block))?.gasUsed);
    }
    for (const name of [names].flat()) {
      const tally = tallies.get(name) ?? { gas: 0, count: 0 };
      tallies.set(name, { gas: tally.gas + gas, count: tally.count + 1 });
    }
    return result;
  };
  const means = (): Record<string, number> =>
    Object.fromEntries([...tallies].map(([name, { gas, count }]) => [name, Math.round(gas / count)]).sort());
  return { meter, means };
}

async function playDoubler({ meter, as, answer }: Casino): Promise<void> {
  const client = new DoublerClient(as(1));
  const { deployment, signer } = as(1);
  const transfer = async (): Promise<bigint> => {
    const value = STAKE + (await client.fees()).wager;
    await signer.sendTransaction({ to: deployment.contracts.MaybeDoubler?.address ?? null, value });
    return (await client.unfinished("doubler"))[0] as bigint;
  };
  for (let round = 0; round < ROUNDS; round++) {
    const id = await (round % 2 ? meter("doublerTransfer", transfer) : meter("doublerFlip", () => client.flip(STAKE)));
    await answer(id);
    await meter("doublerSettle", () => client.claim(id));
  }
  await meter("houseWithdrawTo", () => client.withdraw());
  await meter("houseWithdraw", () => new DoublerClient(as(HOUSE_KEEPER_ACCOUNT)).contract.withdraw());
}

/** Ten players bet in a transaction each. The first round pays for fresh storage, so it is also given apart. */
async function playRoulette({ meter, as, answer }: Casino): Promise<void> {
  const chips = ROULETTE_SPOTS.slice(3, 13).map((spot) => ({ spot, stake: STAKE }));
  const spinner = new RouletteClient(as(2));
  const players = chips.map((chip, seat) => ({ chip, client: new RouletteClient(as(2 + seat)) }));
  for (let round = 1n; round <= ROUNDS; round++) {
    await meter(["rouletteRoundLessProofs", ...(round === 1n ? ["rouletteFirstRoundLessProofs"] : [])], async () => {
      for (const { chip, client } of players) await meter("rouletteBet", () => client.bet([chip]));
      const id = await meter("rouletteSpin", () => spinner.spin(round));
      await answer(id);
      await meter("rouletteSettleTenBets", () => spinner.claim(id));
    });
  }
  const round = await meter("rouletteTenBetsAtOnce", () => spinner.bet(chips));
  for (const { client } of players.slice(1)) await client.bet(chips);
  const id = await spinner.spin(round);
  await answer(id);
  await meter("rouletteSettleHundredBets", () => spinner.claim(id));
}

/** Calls the contract as the client would, but without its estimates and reads, which would take most of the time. */
async function playBlackjack({ chain, meter, as, answer }: Casino): Promise<void> {
  const client = new BlackjackClient(as(12));
  const house = client.contract;
  const [fees, seats] = [await client.fees(), await house.SEATS()];
  const playHand = async (insures: boolean): Promise<void> => {
    await meter("blackjackDeal", () => house.deal(STAKE, { ...GAS, value: STAKE + fees.wager }));
    // No other wager is open, so this has the first seat after the wheel's.
    const id = BigInt(await chain.provider.getBlockNumber()) * seats + 1n;
    let hand = applyAnswer(undefined, shoeOf(await answer(id)));
    while (!hand.over) {
      if (insures && mayInsure(hand)) {
        await meter("blackjackInsure", () => house.insure(id, { ...GAS, value: insurancePrice(STAKE) }));
        hand = { ...hand, insured: true };
      }
      const move = usualMove(hand, legalMoves(hand));
      const [moves, index] = [hand.moves.length, BLACKJACK_MOVES.indexOf(move) + 1];
      const value = handStake([move], STAKE) - STAKE + fees.move;
      await meter(`blackjack${pascalCase(move)}`, () => house.play(id, moves, index, { ...GAS, value }));
      hand = applyAnswer({ hand, move }, shoeOf(await answer(id)));
    }
    await meter("blackjackSettle", () => house.settle(id, GAS));
  };
  for (let hand = 0; hand < HANDS; hand++) await meter("blackjackHandLessProofs", () => playHand(hand % 4 === 0));
}

/** Close to basic strategy, so that hands are as long as real ones. */
function usualMove({ hands, active, dealer }: BlackjackHand, legal: BlackjackMove[]): BlackjackMove {
  const { total, soft } = handTotal(hands[active] ?? []);
  const upcard = handTotal(dealer).total;
  if (legal.includes("split") && [4, 6, 14, 16].includes(total)) return "split";
  if (legal.includes("double") && total > upcard) return "double";
  return total < (soft ? 18 : upcard < 7 ? 13 : 17) ? "hit" : "stand";
}

async function missAnswers({ chain, meter, as, answer }: Casino): Promise<void> {
  const [doubler, roulette, blackjack] = [
    new DoublerClient(as(1)),
    new RouletteClient(as(1)),
    new BlackjackClient(as(1)),
  ];
  const chips = ROULETTE_SPOTS.slice(0, 10).map((spot) => ({ spot, stake: STAKE }));
  const wagers = {
    blackjackSettleForfeited: await blackjack.deal(STAKE),
    blackjackSettleMissed: await blackjack.deal(STAKE),
    doublerSettleMissed: await doubler.flip(STAKE),
    rouletteSettleMissedTenBets: await roulette.spin(await roulette.bet(chips)),
  };
  await answer(wagers.blackjackSettleForfeited);
  await chain.advanceTime((await doubler.contract.ANSWER_TIME()) + 1n);
  for (const [name, id] of Object.entries(wagers)) await meter(name, () => doubler.claim(id));
}

async function playPastimes({ meter, as }: Casino): Promise<void> {
  await meter("tricksSetTrick", () => new TricksClient(as(1)).setTrick("Frontside Double Cork 1080"));
  const skater = new SkateSwagClient(as(1));
  await meter("skatePractice", () => skater.practice());
  await meter("skateBuyBeer", () => skater.buyBeer());
  await meter("skateCollectBeerMoney", () => new SkateSwagClient(as(0)).collectBeerMoney());
}

async function runHouse({ meter, as }: Casino): Promise<void> {
  const { contract: house, player: owner } = new DoublerClient(as(0));
  await meter("houseFund", () => house.fund({ value: STAKE }));
  await meter("houseSetBankrollCap", () => house.setBankrollCap(STAKE));
  await meter("houseTakeSurplus", () => house.takeSurplus());
  await meter("houseResume", () => house.resume());
  await meter("housePause", () => house.pause());
  await meter("houseSetKeeper", () => house.setKeeper(owner));
  // Skate Swag has the same three, from OpenZeppelin.
  const heir = new DoublerClient(as(1));
  await meter("houseTransferOwnership", () => house.transferOwnership(heir.player));
  await meter("houseAcceptOwnership", () => heir.contract.acceptOwnership());
  await meter("houseRenounceOwnership", () => heir.contract.renounceOwnership());
}

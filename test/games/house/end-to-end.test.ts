// The real circuit, proofs, verifier and keeper.
import { toQuantity } from "ethers";
import { beforeAll, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { toProofStruct } from "../../../games/common/contract-client.js";
import { keeperValue, keeperValueInput, requestSeed } from "../../../games/common/keeper-value.js";
import { HOUSE_PURPOSE } from "../../../games/house/chance.js";
import { BlackjackClient, DoublerClient, RouletteClient, spinPayout } from "../../../games/house/index.js";
import { startHouseKeeper } from "../../../games/house/node/keeper.js";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { deployHouse, type RealHouse } from "./real-house.js";
import { ANSWER_TIME, chip, eth } from "./rigged-house.js";

let real: RealHouse;
let secret: bigint;
let reset: () => Promise<void>;
let doubler: DoublerClient;
let keeperClient: DoublerClient;

beforeAll(async () => {
  real = await deployHouse();
  const keeper = await startHouseKeeper(real.keeperOptions);
  secret = await keeper.secret();
  await keeper.stop();
  doubler = new DoublerClient(real.as(1));
  keeperClient = new DoublerClient(real.keeperOptions);
  reset = await real.chain.snapshot();
});
beforeEach(() => reset());

async function runKeeper() {
  const keeper = await startHouseKeeper(real.keeperOptions);
  onTestFinished(() => keeper.stop());
  return keeper;
}
const allSettled = () => vi.waitFor(async () => expect(await doubler.openWagers()).toEqual([]), { timeout: 120_000 });

async function seedOf(id: bigint) {
  const blockHash = (await real.chain.provider.getBlock(Number(id / 128n)))!.hash!;
  return requestSeed({ purpose: HOUSE_PURPOSE, chainId: 31337, contract: doubler.deployed.address, id, blockHash });
}

it("a flip, a spin and a hand are answered, settled and cashed out", async () => {
  await runKeeper();
  const [roulette, blackjack] = [new RouletteClient(real.as(1)), new BlackjackClient(real.as(1))];
  // These cover the wheel, so there is always something to cash out.
  const chips = [chip(0.1, "red"), chip(0.1, "black"), chip(0.01, 0)];
  const flip = await doubler.flip(eth(1));
  const spin = await roulette.spin(await roulette.bet(chips));
  const hand = await blackjack.deal(eth(1));
  for (;;) {
    await blackjack.untilAnswered(hand);
    const state = await blackjack.state(hand);
    if (state.result) break;
    await blackjack.play(state, state.legalMoves[0]!);
  }
  await allSettled();

  const flipped = await doubler.state(flip);
  expect(flipped.answer).toBe(keeperValue(secret, await seedOf(flip)));
  const won =
    flipped.payout! + spinPayout(await roulette.state(spin), chips)! + (await blackjack.state(hand)).result!.payout;
  expect(await doubler.withdraw()).toBe(won);
});

it("the house cannot answer with any value but the one that its secret gives that request", async () => {
  const value = eth(1) + (await doubler.fees()).wager;
  await real.chain.inOneBlock(async () => {
    for (let count = 0; count < 2; count++) await doubler.contract.flip(doubler.player, eth(1), { value });
  });
  const [first, second] = (await doubler.unfinished("doubler")) as [bigint, bigint];
  const prove = async (secret: bigint, seed: bigint) => {
    const result = await keeperClient.prove("houseRandom", keeperValueInput(secret, seed));
    return [BigInt(result.publicSignals[0]!), toProofStruct(result)] as const;
  };
  const { answer } = keeperClient.contract;
  const [honest, proof] = await prove(secret, await seedOf(first));
  for (const forged of [
    [first, honest + 1n, proof],
    [first, honest + r, proof],
    [second, honest, proof],
    [first, ...(await prove(secret + 1n, await seedOf(first)))],
    [first, ...(await prove(secret, (await seedOf(first)) + 1n))],
  ] as const) {
    expect((await real.chain.revertOf(answer(...forged))).name).toBe("InvalidProof");
  }
  await answer(first, honest, proof);
  expect(keeperValue(secret, await seedOf(second))).not.toBe(honest);
});

it("an answer that is seen in the mempool is of no use to a flip that gets in before it", async () => {
  const seen = await doubler.flip(eth(1));
  const result = await keeperClient.prove("houseRandom", keeperValueInput(secret, await seedOf(seen)));
  const answer = (id: bigint) => keeperClient.contract.answer(id, result.publicSignals[0]!, toProofStruct(result));
  const late = await doubler.flip(eth(1));
  await answer(seen);
  expect((await real.chain.revertOf(answer(late))).name).toBe("InvalidProof");
  expect(await doubler.state(late)).toMatchObject({ status: "awaiting-answer", payout: undefined });
});

// flood.slow.ts fills every seat, on a chain where gas is dear.
it("smallest bets in each game leave the keeper richer, even where it earns the least fee", async () => {
  const { provider } = real.chain;
  const wealth = async () => (await provider.getBalance(keeperClient.player)) + (await keeperClient.credit());
  const before = await wealth();
  // On an idle chain the base fee would fall, which only helps the keeper.
  const holdBaseFee = () => provider.send("hardhat_setNextBlockBaseFeePerGas", [toQuantity(10n ** 9n)]);
  const onTransaction = () => void holdBaseFee();
  await holdBaseFee();
  await real.chain.mine();
  await holdBaseFee();
  for (let account = 1; account <= 3; account++) {
    const options = { ...real.as(account), onTransaction };
    await new DoublerClient(options).flip(eth(0.001));
    await new BlackjackClient(options).deal(eth(0.001));
    await new RouletteClient(options).bet([chip(0.001, "red"), chip(0.001, "black")]);
  }
  await new RouletteClient({ ...real.as(1), onTransaction }).spin(1n);

  const keeper = await startHouseKeeper({ ...real.keeperOptions, log: onTransaction });
  onTestFinished(() => keeper.stop());
  const awaited = async () => (await doubler.openWagers()).filter(({ status }) => status === "awaiting-answer");
  await vi.waitFor(async () => expect(await awaited()).toEqual([]), { timeout: 120_000 });
  // The players walk away from their hands, which the keeper must then clear too.
  await holdBaseFee();
  await real.chain.advanceTime(ANSWER_TIME);
  await allSettled();
  await keeper.stop();
  expect(await wealth()).toBeGreaterThan(before);
});

it("a keeper that comes back too late pays out what it missed", async () => {
  const id = await doubler.flip(eth(1));
  await real.chain.advanceTime(ANSWER_TIME + 1);
  const keeper = await runKeeper();
  await allSettled();
  await keeper.stop();
  expect(await doubler.state(id)).toMatchObject({ missed: true, payout: eth(2) });
  expect(real.log.at(-1)).toContain("this pauses new bets");
});

it("a keeper whose key is not the verifier's refuses to start", async () => {
  const result = await keeperClient.prove("houseRandom", keeperValueInput(1n, 2n));
  const provers = () => ({ prove: async () => ({ ...result, proof: { ...result.proof, pi_c: result.proof.pi_a } }) });
  await expect(startHouseKeeper({ ...real.keeperOptions, provers })).rejects.toThrow(
    "refuses proofs made with this key",
  );
});

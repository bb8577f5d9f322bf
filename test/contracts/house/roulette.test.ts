import { toQuantity } from "ethers";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { ROULETTE_SPOTS, spinPayout } from "../../../games/house/index.js";
import {
  ANSWER_TIME,
  BANKROLL,
  chip,
  eth,
  FEES,
  landingOn,
  type RiggedHouse,
  startRiggedHouse,
} from "../../games/house/rigged-house.js";

let rig: RiggedHouse;
beforeAll(async () => {
  rig = await startRiggedHouse();
});
beforeEach(() => rig.reset());

const range = (from: number, to: number, step = 1) =>
  Array.from({ length: (to - from) / step + 1 }, (_, index) => from + index * step);

/** A casino's layout, written out: [kind, choice, odds, winning numbers]. */
const LAYOUT: [number, number, bigint, number[]][] = [
  [0, 0, 1n, [2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35]],
  [0, 1, 1n, [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]],
  [1, 0, 2n, range(1, 34, 3)],
  [1, 1, 2n, range(2, 35, 3)],
  [1, 2, 2n, range(3, 36, 3)],
  [2, 0, 2n, range(1, 12)],
  [2, 1, 2n, range(13, 24)],
  [2, 2, 2n, range(25, 36)],
  [3, 0, 1n, range(1, 18)],
  [3, 1, 1n, range(19, 36)],
  [4, 0, 1n, range(2, 36, 2)],
  [4, 1, 1n, range(1, 35, 2)],
  ...range(0, 36).map((number): [number, number, bigint, number[]] => [5, number, 35n, [number]]),
];

describe("the wheel", () => {
  it("pays every bet on every number as a real wheel does, which returns 36/37 of each", async () => {
    const { alice, house, answer } = rig;
    // Each stake is different, so each payment shows which bet it is for.
    const chips = LAYOUT.map(([kind, choice], index) => ({ kind, choice, stake: eth(0.001) + BigInt(index) }));
    const value = chips.reduce((sum, { stake }) => sum + stake + FEES.chip, 0n);
    const returned = chips.map(() => 0n);
    for (const number of range(0, 36)) {
      await alice.house.placeBets(chips, { value, gasLimit: 2_000_000 });
      const id = await alice.roulette.spin(BigInt(number + 1));
      await answer(id, landingOn(number));
      const events = alice.roulette.eventsIn((await (await house.settle(id, { gasLimit: 1_000_000 })).wait())!);
      const paid: bigint[] = events.filter(({ name }) => name === "Credited").map(({ args }) => args.amount);
      const owed = LAYOUT.map(([, , odds, wins], i) => (wins.includes(number) ? chips[i]!.stake * (odds + 1n) : 0n));
      expect(paid, `on ${number}`).toEqual(owed.filter(Boolean));
      for (const amount of paid) returned[owed.indexOf(amount)]! += amount;
    }
    expect(returned).toEqual(chips.map(({ stake }) => 36n * stake));
    expect(await house.exposure()).toBe(0n);
  });

  it("is the same wheel in TypeScript", () => {
    const spots = ROULETTE_SPOTS.map(({ choice, multiple, numbers }) => [choice, multiple - 1n, numbers]);
    expect(spots).toEqual(LAYOUT.map(([, ...rest]) => rest));
  });

  it.each([
    [0, 2],
    [1, 3],
    [2, 3],
    [3, 2],
    [4, 2],
    [5, 37],
  ])("has no bet of kind %i on choice %i", async (kind, choice) => {
    const bet = rig.alice.house.placeBets([{ kind, choice, stake: eth(0.01) }], { value: eth(1) });
    expect(await rig.refusal(bet)).toBe("NoSuchBet");
  });
});

describe("a round", () => {
  it("is shared, may be spun by anyone, and shows in the client", async () => {
    const { alice, bob, player, answer } = rig;
    const own = [chip(0.1, "red"), chip(0.01, 19)];
    const round = await alice.roulette.bet(own);
    await bob.roulette.bet([chip(0.2, "dozen 1")]);
    expect((await bob.roulette.table()).bets.map(({ spot }) => spot.name)).toEqual(["red", "19", "dozen 1"]);
    const id = await player(4).roulette.spin(round);
    expect(await alice.roulette.table()).toMatchObject({ round: 2n, bets: [], spinning: { wager: { id } } });
    await answer(id, landingOn(19));
    await bob.roulette.claim(id);
    await alice.roulette.claim(id);
    expect([await alice.credit(), await bob.credit()]).toEqual([eth(0.56), 0n]);
    expect(spinPayout(await alice.roulette.state(id), own)).toBe(eth(0.56));
    expect(await alice.roulette.betsOfRound(round)).toMatchObject([...own, { player: bob.address }]);
    expect(await alice.roulette.spinOfRound(round)).toBe(id);
    expect(await alice.roulette.recentNumbers()).toEqual([{ round, number: 19 }]);
  });

  it("gives a bet that follows the spin, or the answer in the mempool, no part in that answer", async () => {
    const { alice, bob, chain, house, answer } = rig;
    const id = await alice.roulette.spin(await alice.roulette.bet([chip(0.01, "red")]));
    expect(await bob.roulette.bet([chip(0.1, 17)])).toBe(2n);
    await chain.inOneBlock(async () => {
      await bob.house.placeBets([{ kind: 5, choice: 17, stake: eth(0.1) }], { value: eth(0.1) + FEES.chip });
      await answer(id, landingOn(17));
    });
    await house.settle(id);
    expect(await bob.credit()).toBe(0n);
    expect((await bob.roulette.table()).bets).toHaveLength(2);
  });

  it("is spun once, only with bets, and only after the round before has its number", async () => {
    const { alice, bob, answer } = rig;
    await expect(alice.roulette.spin(1n)).rejects.toThrow("There are no bets on the table.");
    const first = await alice.roulette.spin(await alice.roulette.bet([chip(0.01, "odd")]));
    await bob.roulette.bet([chip(0.01, "even")]);
    await expect(bob.roulette.spin(1n)).rejects.toThrow("Round 1 is not the open round");
    await expect(bob.roulette.spin(2n)).rejects.toThrow("has not answered yet");
    await answer(first, landingOn(1));
    await bob.roulette.spin(2n);
    expect(await alice.credit()).toBe(eth(0.02));
  });

  it("pays each player their best single number when its answer is missed", async () => {
    const { alice, bob, chain, player } = rig;
    const own = [chip(0.1, "red"), chip(0.1, "black"), chip(0.01, 17), chip(0.05, "dozen 3"), chip(0.01, 0)];
    await alice.roulette.bet(own.slice(0, 2));
    await bob.roulette.bet([chip(0.01, 3), chip(0.02, 4)]);
    const id = await player(4).roulette.spin(await alice.roulette.bet(own.slice(2)));
    await chain.advanceTime(ANSWER_TIME + 1);
    expect(spinPayout(await alice.roulette.state(id), own)).toBe(eth(0.56));
    await alice.roulette.claim(id);
    // Whoever spun gets back the spin's fee, and none of the bets'.
    expect([await alice.credit(), await bob.credit(), await player(4).credit()]).toEqual([
      eth(0.56) + 5n * FEES.chip,
      eth(0.72) + 2n * FEES.chip,
      FEES.wager,
    ]);
  });

  it("that nobody spins leaves room for the other games", async () => {
    const { alice, bob, answer, refusal } = rig;
    const onZero = (stake: bigint) => ({ ...chip(0, 0), stake });
    const largest = async () => (await alice.roulette.terms()).largestPayout / 36n;
    const half = (await largest()) / 2n + eth(0.01);
    expect(
      await refusal(alice.house.placeBets(Array(2).fill({ kind: 5, choice: 0, stake: half }), { value: eth(2) })),
    ).toBe("BetTooLarge");
    while ((await largest()) >= eth(0.001)) await alice.roulette.bet([onZero(await largest())]);
    await expect(alice.roulette.bet([onZero(eth(0.001))])).rejects.toThrow("The largest bet allowed is");
    await bob.doubler.flip(eth(4));

    const id = await bob.roulette.spin(1n);
    await answer(id, landingOn(1));
    await bob.roulette.claim(id);
    await bob.roulette.bet([chip(4, "red")]);
  });
});

describe("the largest round", () => {
  it("settles well within a block, answered or missed, though every bet is a new player's winner", async () => {
    const { alice, chain, house, answer } = rig;
    const value = eth(0.001) + FEES.chip;
    const bet = await house.placeBets.populateTransaction([{ kind: 0, choice: 1, stake: eth(0.001) }], { value });
    for (const index of range(1, 100)) {
      const from = `0x${(0x1000 + index).toString(16).padStart(40, "0")}`;
      await chain.provider.send("hardhat_impersonateAccount", [from]);
      await chain.provider.send("hardhat_setBalance", [from, toQuantity(eth(1))]);
      await chain.provider.send("eth_sendTransaction", [{ ...bet, from, value: toQuantity(value), gas: "0x40000" }]);
    }
    await expect(alice.roulette.bet([chip(0.001, "red")])).rejects.toThrow("The table holds no more bets");
    const id = await alice.roulette.spin(1n);
    const settlementGas = async () => (await (await house.settle(id, { gasLimit: 10_000_000 })).wait())!.gasUsed;

    const undo = await chain.snapshot();
    await answer(id, landingOn(1));
    // What the bets and the spin prepaid for it.
    expect(await settlementGas()).toBeLessThan(100n * 30_000n + 100_000n);
    expect(await house.bankroll()).toBe(BANKROLL - eth(0.1));

    await undo();
    await chain.advanceTime(ANSWER_TIME + 1);
    expect(await settlementGas()).toBeLessThan(5_000_000n);
    expect(await house.bankroll()).toBe(BANKROLL - eth(0.1));
  });
});

import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import {
  ANSWER_TIME,
  BANKROLL,
  chip,
  dealing,
  eth,
  FEES,
  flipping,
  landingOn,
  type RiggedHouse,
  startRiggedHouse,
} from "../../games/house/rigged-house.js";

let rig: RiggedHouse;
beforeAll(async () => {
  rig = await startRiggedHouse();
});
beforeEach(() => rig.reset());

async function win(player: RiggedHouse["alice"], stake: bigint) {
  const id = await player.doubler.flip(stake);
  await rig.answer(id, flipping(true));
  await rig.house.settle(id);
}

describe("a bet that the bankroll cannot cover", () => {
  it.each([
    ["a flip", "8", (stake: bigint) => rig.alice.doubler.flip(stake)],
    ["a hand", "4", (stake: bigint) => rig.alice.blackjack.deal(stake)],
    ["a number", "0.159722222222222222", (stake: bigint) => rig.alice.roulette.bet([{ ...chip(0, 7), stake }])],
  ])("is refused with the largest bet allowed: %s", async (_, largest, bet) => {
    // 20% of 102.5 ETH, less the 4.5 that this reserves, leaves 16. Half of that 20%, less the same, leaves the wheel 5.75.
    await rig.bob.roulette.bet([chip(1.5, "dozen 1")]);
    await rig.bob.doubler.fund(eth(1));
    await expect(bet(eth(largest) + 1n)).rejects.toThrow(`The largest bet allowed is ${largest} ETH.`);
    await bet(eth(largest));
  });

  it("or that is under the minimum is refused too", async () => {
    await expect(rig.alice.doubler.flip(eth(0.001) - 1n)).rejects.toThrow("The smallest bet is 0.001 ETH.");
  });
});

describe("winnings", () => {
  it("can be cashed out when they exceed the bankroll, the house is paused and the owner has taken all", async () => {
    const { alice, chain, house } = rig;
    while ((await alice.credit()) < 2n * BANKROLL - eth(50)) await win(alice, await house.largestBet(2));
    const owed = await alice.credit();
    await house.pause();
    await house.setBankrollCap(0);
    await house.takeSurplus();
    expect(await house.bankroll()).toBe(0n);
    const before = await chain.provider.getBalance(rig.bob.address);
    await alice.doubler.withdraw(rig.bob.address);
    expect((await chain.provider.getBalance(rig.bob.address)) - before).toBe(owed);
  });

  it("go to nobody else, whoever settles or withdraws", async () => {
    const { alice, bob, house, keeper, refusal } = rig;
    await win(alice, eth(1));
    await keeper.withdraw();
    for (const other of [bob.house, house, keeper]) {
      expect(await refusal(other.withdraw())).toBe("NothingToWithdraw");
      expect(await refusal(other.withdrawTo(alice.address))).toBe("NothingToWithdraw");
    }
    expect(await alice.doubler.withdraw()).toBe(eth(2));
    expect(await refusal(alice.house.withdraw())).toBe("NothingToWithdraw");
  });
});

describe("the owner", () => {
  it("takes only what is above the cap", async () => {
    const { house, refusal } = rig;
    expect(await refusal(house.takeSurplus())).toBe("NoSurplus");
    await house.fund({ value: eth(3) });
    await house.takeSurplus();
    expect(await rig.chain.provider.getBalance(house)).toBe(BANKROLL);
  });

  it("cannot take reserved funds or their backing, even with no cap", async () => {
    const { alice, answer, house, refusal } = rig;
    await house.setBankrollCap(0);
    const id = await alice.doubler.flip(eth(5));
    await house.takeSurplus();
    expect(await house.bankroll()).toBe(eth(50));
    expect(await refusal(house.takeSurplus())).toBe("NoSurplus");
    await answer(id, flipping(true));
    expect(await refusal(house.takeSurplus())).toBe("NoSurplus");
    await house.settle(id);
    expect(await alice.doubler.withdraw()).toBe(eth(10));
  });

  it.each([
    ["a flip", () => rig.alice.doubler.flip(eth(1))],
    ["a bet that has not been spun", () => rig.alice.roulette.bet([chip(1, "red")])],
    ["a hand that awaits its player", async () => rig.answer(await rig.alice.blackjack.deal(eth(1)), dealing("2 3 4"))],
  ])("cannot change the secret or the cap under %s, even as the keeper", async (_, bet) => {
    const { chain, house, keeper, refusal } = rig;
    await bet();
    expect(await refusal(keeper.commitSecret(2))).toBe("SecretInUse");
    await house.setKeeper(chain.accounts[0]);
    expect(await refusal(house.commitSecret(2))).toBe("SecretInUse");
    expect(await refusal(house.setBankrollCap(0))).toBe("BetsOpen");
  });

  it("is the only one who may do any of this", async () => {
    const { house, address } = rig.alice;
    const calls = [
      house.takeSurplus,
      house.pause,
      house.resume,
      () => house.setBankrollCap(0),
      () => house.setKeeper(address),
    ];
    for (const call of calls) expect(await rig.refusal(call())).toBe("OwnableUnauthorizedAccount");
    expect(await rig.refusal(rig.house.commitSecret(2))).toBe("NotKeeper");
  });
});

describe("a house that is offline", () => {
  it("loses no more than its exposure cap, to a player who bets the most for as long as it can", async () => {
    const { alice, chain, house } = rig;
    // The best return on a miss is a number's, so that comes first.
    for (const [multiple, bet] of [
      [72n, (stake: bigint) => alice.roulette.bet([{ ...chip(0, 7), stake }])],
      [8n, (stake: bigint) => alice.blackjack.deal(stake)],
      [2n, (stake: bigint) => alice.doubler.flip(stake)],
    ] as const) {
      await bet(await house.largestBet(multiple));
    }
    while ((await house.largestBet(2)) >= eth(0.001)) await alice.doubler.flip(await house.largestBet(2));
    await alice.roulette.spin(1n);

    await chain.advanceTime(ANSWER_TIME + 1);
    for (const { id } of await alice.doubler.openWagers()) {
      await expect(alice.doubler.flip(eth(0.001))).rejects.toThrow(/largest bet allowed|no new bets/);
      await alice.doubler.claim(id);
    }
    await expect(alice.doubler.flip(eth(0.001))).rejects.toThrow("no new bets until its owner resumes it");
    const lost = BANKROLL - (await house.bankroll());
    expect(lost).toBeGreaterThan(BANKROLL / 10n);
    expect(lost).toBeLessThanOrEqual(BANKROLL / 5n);

    await house.resume();
    await alice.doubler.flip(eth(0.001));
  });

  it("takes no bet before its keeper has ever run", async () => {
    const { alice, chain, refusal } = rig;
    const house = await chain.deploy("House", await rig.house.VERIFIER(), alice.address, alice.address, 0, 1);
    await house.fund!({ value: BANKROLL });
    expect(await refusal(house.flip!(alice.address, eth(1), { value: eth(2) }))).toBe("NoSecretCommitted");
  });
});

it("neither a pause nor a full exposure blocks a spin or a hand in progress", async () => {
  const { alice, answer, bob, house } = rig;
  const hand = await alice.blackjack.deal(eth(1));
  await answer(hand, dealing("8 8 A"));
  const round = await alice.roulette.bet([chip(1, "red")]);
  while ((await house.largestBet(2)) >= eth(0.001)) await bob.doubler.flip(await house.largestBet(2));
  await house.pause();

  const spin = await alice.roulette.spin(round);
  await answer(spin, landingOn(1));
  await alice.blackjack.insure(await alice.blackjack.state(hand));
  await alice.blackjack.play(await alice.blackjack.state(hand), "split");
  await answer(hand, dealing("T"));
  for (const cards of ["T", "6"]) {
    await alice.blackjack.play(await alice.blackjack.state(hand), "stand");
    await answer(hand, dealing(cards));
  }
  for (const id of [spin, hand]) await house.settle(id);
  expect(await alice.doubler.withdraw()).toBe(eth(6));
  expect(await house.creditOf(rig.chain.accounts[1])).toBe(2n * FEES.wager + FEES.chip + 3n * FEES.move);
});

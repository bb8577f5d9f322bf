import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import type { BlackjackMove } from "../../../games/house/blackjack-rules.js";
import {
  ANSWER_TIME,
  BANKROLL,
  dealing,
  eth,
  FEES,
  type RiggedHouse,
  startRiggedHouse,
  TURN_TIME,
} from "../../games/house/rigged-house.js";

const BET = eth(1);

let rig: RiggedHouse;
beforeAll(async () => {
  rig = await startRiggedHouse();
});
beforeEach(() => rig.reset());

/**
 * Plays a script such as `T 6 9, hit 4, stand T`: the deal (two cards and the upcard), then each move with the cards
 * that answer it. A step without cards is left unanswered.
 */
async function play(script: string) {
  const { blackjack } = rig.alice;
  const [deal, ...moves] = script.split(", ");
  const id = await blackjack.deal(BET);
  if (deal) await rig.answer(id, dealing(deal));
  for (const [move, ...cards] of moves.map((step) => step.split(" "))) {
    const seen = await blackjack.state(id);
    await (move === "insure" ? blackjack.insure(seen) : blackjack.play(seen, move as BlackjackMove));
    if (cards.length > 0) await rig.answer(id, dealing(cards.join(" ")));
  }
  return id;
}

/** Settles, and checks the client against the contract. Returns the outcome, and the player's net in bets. */
async function settle(id: bigint, refund = 0n) {
  const { result, staked } = await rig.alice.blackjack.state(id);
  await rig.house.settle(id);
  expect(await rig.alice.credit()).toBe(result!.payout + refund);
  expect(await rig.house.bankroll()).toBe(BANKROLL + staked - result!.payout);
  expect(await rig.house.exposure()).toBe(0n);
  return [result!.outcome, Number(result!.payout - staked) / Number(BET)];
}

describe("a hand", () => {
  it.each([
    ["the higher total wins", "T T 9, stand T", "win", 1],
    ["the lower total loses", "T 8 9, stand T", "lose", -1],
    ["equal totals push", "T 9 9, stand T", "push", 0],
    ["a bust loses", "T 6 6, hit T", "bust", -1],
    ["a natural pays 3:2", "A T 9 T", "natural", 1.5],
    ["two naturals push", "A T T A", "push", 0],
    ["21 in three cards stands by itself and pays evens", "T 6 9, hit 5 T", "win", 1],
    ["a dealer's natural beats 21 in three cards", "T 6 T, hit 5 A", "dealer-natural", -1],
    ["the dealer stands on 17", "T 8 7, stand T 4", "win", 1],
    ["the dealer stands on a soft 17", "T 8 6, stand A 4", "win", 1],
    ["the dealer draws on 16", "T 8 6, stand T 4", "lose", -1],
    ["the dealer's bust wins any total", "2 3 6, stand T T", "win", 1],
    ["the dealer's ace falls back to 1", "T 8 5, stand A T 3", "lose", -1],
    ["an ace counts 11", "A 8 8, stand T", "win", 1],
    ["an ace falls back to 1", "A 8 8, hit 9, stand T", "push", 0],
    ["a double on 9 takes one card and wins twice", "4 5 8, double T T", "win", 2],
    ["a double on 10 loses twice", "4 6 8, double 2 T", "lose", -2],
    ["a double on 11 can push", "5 6 8, double 7 T", "push", 0],
    ["a dealer's natural takes only the first bet of a double", "5 6 T, double T A", "dealer-natural", -1],
    ["insurance pays 2:1", "T 9 A, insure, stand T", "dealer-natural", 0],
    ["insurance is lost without a natural", "T 9 A, insure, stand 7", "win", 0.5],
    ["insurance pays even after a bust", "T 6 A, insure, hit T T", "dealer-natural", 0],
    ["an insured bust loses both bets otherwise", "T 6 A, insure, hit T 9", "bust", -1.5],
    ["an insured natural wins evens against a natural", "A T A, insure, stand T", "push", 1],
    ["an insured natural wins evens against anything else", "A T A, insure, stand 9", "natural", 1],
  ])("%s", async (_, script, ...expected) => {
    expect(await settle(await play(script))).toEqual(expected);
  });

  it.each([
    ["double on 8", "3 5 6", "double"],
    ["double on 12", "T 2 6", "double"],
    ["double on a soft 19", "A 8 6", "double"],
    ["double after a hit", "2 3 6, hit 5", "double"],
    ["double after a split", "5 5 6, split 6", "double"],
    ["split unequal ranks of one value", "K Q 6", "split"],
    ["split aces", "A A 6", "split"],
    ["split twice", "8 8 6, split 8", "split"],
    ["split after a hit", "2 2 6, hit 2", "split"],
    ["hit a natural", "A T A", "hit"],
  ] as const)("may not %s", async (_, script, move) => {
    const seen = await rig.alice.blackjack.state(await play(script));
    expect(seen.legalMoves).not.toContain(move);
    await expect(rig.alice.blackjack.play(seen, move)).rejects.toThrow(`You cannot ${move} now.`);
  });

  it.each(["T 6 T", "T 6 A, insure", "2 3 A, hit 4"])("is offered no insurance after %s", async (script) => {
    const seen = await rig.alice.blackjack.state(await play(script));
    expect(seen.mayInsure).toBe(false);
    await expect(rig.alice.blackjack.insure(seen)).rejects.toThrow("Insurance is offered once");
  });

  it("takes moves only from its player, in turn, once, and paid for", async () => {
    const { alice, bob, refusal, answer } = rig;
    const id = await play("2 2 A");
    const seen = await alice.blackjack.state(id);
    await expect(bob.blackjack.play(seen, "hit")).rejects.toThrow("That is not your hand.");
    expect(await refusal(alice.house.play(id, 0, 4, { value: FEES.move }))).toBe("StakeNotPaid");
    expect(await refusal(alice.house.play(id, 0, 4, { value: BET }))).toBe("FeeTooLow");
    expect(await refusal(alice.house.play(id, 0, 0, { value: BET }))).toBe("MoveNotAllowed");
    expect(await refusal(alice.house.insure(id, { value: BET / 2n - 1n }))).toBe("StakeNotPaid");
    await alice.blackjack.play(seen, "hit");
    await expect(alice.blackjack.play(seen, "stand")).rejects.toThrow("has not answered yet");
    await expect(alice.blackjack.insure(seen)).rejects.toThrow("has not answered yet");
    await answer(id, dealing("2"));
    await expect(alice.blackjack.play(seen, "hit")).rejects.toThrow("The hand has moved on");
    await alice.blackjack.play(await alice.blackjack.state(id), "stand");
    await answer(id, dealing("T"));
    await expect(alice.blackjack.play(await alice.blackjack.state(id), "hit")).rejects.toThrow("That hand is over.");
    expect(await refusal(alice.house.play(await alice.doubler.flip(BET), 0, 1, { value: BET }))).toBe("NotYourHand");
  });

  it("inherits nothing from the last hand in its seat", async () => {
    await rig.house.settle(await play("8 8 A, insure, split 2, hit T, stand 5, hit T 9"));
    await rig.house.takeSurplus();
    expect(await settle(await play("T 8 T, stand A"))).toEqual(["dealer-natural", -1]);
  });
});

describe("a split", () => {
  it.each([
    ["loses both when the first hand busts", "8 8 6, split 6, hit T 5", "bust", -2],
    ["loses both when the second busts, however good the first", "K K 6, split T, stand 5, hit T 5", "bust", -2],
    ["wins both when only the first beats the dealer", "9 9 8, split T, stand 3, stand T", "win", 2],
    ["wins both when only the second does", "9 9 8, split 3, stand T, stand T", "win", 2],
    ["wins both, once, when both do", "9 9 8, split T, stand T, stand T", "win", 2],
    ["wins both when the dealer busts", "2 2 6, split 3, stand 3, stand T T", "win", 2],
    ["returns one stake for a tie on the second", "8 8 8, split 4, stand T, stand T", "split-tie", -1],
    ["returns one stake for a tie on both", "8 8 8, split T, stand T, stand T", "split-tie", -1],
    ["loses both for a tie on the first alone", "8 8 8, split T, stand 4, stand T", "lose", -2],
    ["loses both when both are lower", "8 8 9, split T, stand T, stand T", "lose", -2],
    ["counts a ten and an ace as 21, not as a natural", "K K 9, split A A T", "win", 2],
    ["loses only the first bet to a natural", "8 8 T, split T, stand T, stand A", "dealer-natural", -1],
    ["loses only the first bet to a natural, even after a bust", "8 8 T, split 6, hit T A", "dealer-natural", -1],
  ])("%s", async (_, script, ...expected) => {
    const id = await play(script);
    expect(await settle(id)).toEqual(expected);
    expect(await rig.refusal(rig.house.settle(id))).toBe("WagerNotOpen");
  });
});

describe("the clocks", () => {
  it.each([
    ["", 2],
    ["T 6 9, hit", 1],
    ["2 3 9, stand", 1],
    ["5 6 9, double", 2],
    ["8 8 9, split", 2],
    ["8 8 9, split 2, stand", 2],
    ["A T A, stand", 1.5],
    ["T 6 A, insure, hit", 0.5],
  ])("a missed answer after [%s] wins %d bets, and the fee back", async (script, net) => {
    const id = await play(script);
    await rig.chain.advanceTime(ANSWER_TIME + 1);
    expect(await settle(id, script ? FEES.move : FEES.wager)).toEqual(["missed", net]);
  });

  it("a player who walks away forfeits, and anyone frees the reserve", async () => {
    const { alice, chain, house, refusal } = rig;
    const id = await play("T T A, insure");
    const seen = await alice.blackjack.state(id);
    await chain.setNextTimestamp(seen.deadline!);
    expect(await refusal(house.settle(id))).toBe("DeadlineNotPassed");
    await chain.advanceTime(TURN_TIME + 1);
    await expect(alice.blackjack.play(seen, "stand")).rejects.toThrow("Too late");
    expect(await settle(id)).toEqual(["forfeited", -1.5]);
    expect(await house.paused()).toBe(false);
  });

  it("the player's clock does not run while the house has the move, or once the hand is over", async () => {
    const id = await play("T T 9, stand");
    await rig.chain.advanceTime(TURN_TIME + 60);
    expect(await rig.refusal(rig.house.settle(id))).toBe("AnswerPending");
    await rig.answer(id, dealing("T"));
    await rig.chain.advanceTime(365 * 86_400);
    expect(await settle(id)).toEqual(["win", 1]);
  });
});

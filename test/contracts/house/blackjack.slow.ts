import { id as hashOf } from "ethers";
import { beforeAll, expect, it } from "vitest";
import {
  applyAnswer,
  BLACKJACK_MOVES,
  type BlackjackMove,
  bestBlackjackPayout,
  blackjackOutcome,
  blackjackPayout,
  handStake,
  insurancePrice,
  legalMoves,
  mayInsure,
  shoeOf,
} from "../../../games/house/blackjack-rules.js";
import { BANKROLL, eth, FEES, type RiggedHouse, startRiggedHouse } from "../../games/house/rigged-house.js";

let rig: RiggedHouse;
beforeAll(async () => {
  rig = await startRiggedHouse();
});

let draws = 0;
const random = () => BigInt.asUintN(64, BigInt(hashOf(`${process.env.SEED ?? 1} ${draws++}`)));

/** Doubles and splits are rarely offered, so they are usually taken. */
const chooseMove = (moves: BlackjackMove[]) =>
  moves.length > 2 && random() % 4n > 0n ? moves.at(-1)! : moves[Number(random() % 2n) % moves.length]!;

it("the contract's rules agree with TypeScript's at every step of 4,000 seeded hands", async () => {
  const probe = await rig.chain.deploy("BlackjackProbe");
  const bet = 1001n;
  const endings = new Set<string>();
  for (let batch = 0; batch < 16; batch++) {
    const steps: bigint[] = [];
    const expected: bigint[] = [];
    for (let count = 0; count < 250; count++) {
      let last: Parameters<typeof applyAnswer>[0];
      for (;;) {
        const answer = random();
        const moveIndex = last ? BLACKJACK_MOVES.indexOf(last.move) + 1 : 0;
        steps.push(answer | (BigInt(moveIndex) << 64n) | (BigInt(last?.hand.insured ?? false) << 72n));
        const hand = applyAnswer(last, shoeOf(answer));
        const moves = legalMoves(hand);
        const bits = moves.reduce((sum, move) => sum + (2 << BLACKJACK_MOVES.indexOf(move)), mayInsure(hand) ? 32 : 0);
        const payout = hand.over ? blackjackPayout(hand, bet) : 0n;
        expected.push(payout | (bestBlackjackPayout(last, bet) << 64n) | (BigInt(bits) << 128n));
        if (hand.over) {
          endings.add(`${hand.hands.length} ${blackjackOutcome(hand)}`);
          break;
        }
        const move = chooseMove(moves);
        last = { hand: { ...hand, insured: hand.insured || (mayInsure(hand) && random() % 2n === 0n) }, move };
      }
    }
    expect([...(await probe.play!(steps, bet))]).toEqual(expected);
  }
  expect(endings.size).toBe(11);
}, 600_000);

it("the House pays what TypeScript's rules say, and keeps the rest, over 300 seeded hands", async () => {
  const { alice, answer, chain, house } = rig;
  const bet = eth(0.01) + 1n;
  const gasLimit = 200_000;
  let [staked, paid] = [0n, 0n];
  for (let count = 0; count < 300; count++) {
    await alice.house.deal(bet, { value: bet + FEES.wager, gasLimit });
    const id = BigInt(await chain.provider.getBlockNumber()) * 128n + 1n;
    let last: Parameters<typeof applyAnswer>[0];
    for (;;) {
      const value = random();
      await answer(id, value);
      let hand = applyAnswer(last, shoeOf(value));
      if (hand.over) {
        staked += handStake(hand.moves, bet) + (hand.insured ? insurancePrice(bet) : 0n);
        paid += blackjackPayout(hand, bet);
        break;
      }
      if (mayInsure(hand) && random() % 2n === 0n) {
        await alice.house.insure(id, { value: insurancePrice(bet), gasLimit });
        hand = { ...hand, insured: true };
      }
      const move = chooseMove(legalMoves(hand));
      const raise = handStake([move], bet) - bet;
      await alice.house.play(id, hand.moves.length, BLACKJACK_MOVES.indexOf(move) + 1, {
        value: raise + FEES.move,
        gasLimit,
      });
      last = { hand, move };
    }
    await house.settle(id, { gasLimit });
    expect(await alice.credit(), `after hand ${count}`).toBe(paid);
  }
  expect([await house.bankroll(), await house.exposure()]).toEqual([BANKROLL + staked - paid, 0n]);
}, 600_000);

// Exact sums over every card that the rules can ask for. Nothing here knows the rules.
import { expect, it } from "vitest";
import {
  BLACKJACK_MULTIPLE,
  BLACKJACK_RANKS,
  type BlackjackCard,
  type BlackjackHand,
  type BlackjackMove,
  bestBlackjackPayout,
  blackjackPayout,
  dealerDraws,
  dealHand,
  handStake,
  handTotal,
  insurancePrice,
  legalMoves,
  makeMove,
  mayInsure,
  type Shoe,
} from "../../../games/house/blackjack-rules.js";

const BET = 2n;
const CARDS = BLACKJACK_RANKS.map((rank): BlackjackCard => ({ rank, suit: "♠" }));

/** The player's net winnings from here on, in bets: the mean under best play, and the most that is possible. */
interface Prospect {
  mean: number;
  most: number;
}

const overCards = (prospectOf: (card: BlackjackCard) => Prospect): Prospect => {
  const all = CARDS.map(prospectOf);
  return { mean: all.reduce((sum, { mean }) => sum + mean, 0) / 13, most: Math.max(...all.map(({ most }) => most)) };
};

const EMPTY = Symbol("empty shoe");
/** Branches on one more card whenever `draw` asks for one. */
function overShoes(draw: (shoe: Shoe) => BlackjackHand, cards: BlackjackCard[] = []): Prospect {
  let drawn = 0;
  let hand: BlackjackHand;
  try {
    hand = draw(() => {
      if (drawn === cards.length) throw EMPTY;
      return cards[drawn++]!;
    });
  } catch (error) {
    if (error !== EMPTY) throw error;
    return overCards((card) => overShoes(draw, [...cards, card]));
  }
  return prospect(hand);
}

const staked = (moves: BlackjackMove[], insured: boolean) =>
  handStake(moves, BET) + (insured ? insurancePrice(BET) : 0n);
const net = (payout: bigint, stakes: bigint) => Number(payout - stakes) / Number(BET);

function keyOf(hand: BlackjackHand): string {
  const describe = (cards: BlackjackCard[], live: boolean) => {
    const { total, soft } = handTotal(cards);
    return `${Math.min(total, 22)}${live && soft ? "s" : ""}`;
  };
  const { hands, active, dealer, insured, over, moves } = hand;
  const own = hands.map((cards, index) => describe(cards, !over && index >= active));
  // A natural differs from any other 21, and a dealer's first card from a total that it could have drawn.
  const natural = hands.length === 1 && hands[0]!.length === 2 && own[0]!.startsWith("21");
  const opening = dealer.length === 1 || (dealer.length === 2 && handTotal(dealer).total === 21);
  return `${own} ${active} ${describe(dealer, true)} ${opening} ${natural} ${legalMoves(hand)} ${mayInsure(hand)} ${staked(moves, insured)}`;
}

const known = new Map<string, Prospect>();
const faults: string[] = [];

function prospect(hand: BlackjackHand): Prospect {
  const key = keyOf(hand);
  if (!known.has(key)) known.set(key, explore(hand));
  return known.get(key)!;
}

function explore(hand: BlackjackHand): Prospect {
  if (dealerDraws(hand)) return overCards((card) => prospect({ ...hand, dealer: [...hand.dealer, card] }));
  if (hand.over) {
    const payout = blackjackPayout(hand, BET);
    if (payout > BLACKJACK_MULTIPLE * BET) faults.push(`${keyOf(hand)} pays more than is reserved`);
    const won = net(payout, staked(hand.moves, hand.insured));
    return { mean: won, most: won };
  }
  const choices = legalMoves(hand).map((move) => {
    const after = overShoes((shoe) => makeMove(hand, move, shoe));
    const ifMissed = net(bestBlackjackPayout({ hand, move }, BET), staked([...hand.moves, move], hand.insured));
    if (ifMissed !== after.most) faults.push(`${keyOf(hand)}, ${move}: a miss pays ${ifMissed}, not ${after.most}`);
    return after;
  });
  if (mayInsure(hand)) choices.push(prospect({ ...hand, insured: true }));
  return { mean: Math.max(...choices.map(({ mean }) => mean)), most: Math.max(...choices.map(({ most }) => most)) };
}

it("the house keeps 0.41% against best play", () => {
  expect(overShoes(dealHand).mean).toBeCloseTo(-0.0041495, 7);
});

it("a missed answer pays exactly the best that was still possible, and no hand pays more than is reserved", () => {
  expect(overShoes(dealHand).most).toBe(net(bestBlackjackPayout(undefined, BET), BET));
  expect(faults).toEqual([]);
});

import { RuleError } from "../../prover/errors.js";
import { entropyOf } from "./chance.js";

export const BLACKJACK_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] as const;
const SUITS = ["♣", "♦", "♥", "♠"] as const;

export interface BlackjackCard {
  rank: (typeof BLACKJACK_RANKS)[number];
  suit: (typeof SUITS)[number];
}

export type Shoe = () => BlackjackCard;

/** The contract numbers them from 1; its 0 is the deal. */
export const BLACKJACK_MOVES = ["hit", "stand", "double", "split"] as const;
export type BlackjackMove = (typeof BLACKJACK_MOVES)[number];

/** The most that a hand returns for each unit of its first bet. */
export const BLACKJACK_MULTIPLE = 4n;

export interface BlackjackHand {
  /** One list of cards, or two after a split. The second gets its next card once the first has stood. */
  hands: BlackjackCard[][];
  /** Which of `hands` is in play. */
  active: number;
  dealer: BlackjackCard[];
  moves: BlackjackMove[];
  insured: boolean;
  /** The player has no move left. */
  over: boolean;
}

export type BlackjackOutcome = "natural" | "win" | "push" | "split-tie" | "lose" | "bust" | "dealer-natural";

/** The cards in one answer of the house: its digits in base 52. */
export function shoeOf(answer: bigint): Shoe {
  let digits = entropyOf(answer);
  return () => {
    const card = Number(digits % 52n);
    digits /= 52n;
    return { rank: BLACKJACK_RANKS[card >> 2], suit: SUITS[card & 3] } as BlackjackCard;
  };
}

/** The best total, and whether an ace counts 11 in it. */
export function handTotal(cards: readonly BlackjackCard[]): { total: number; soft: boolean } {
  const hard = cards.reduce((sum, { rank }) => sum + (rank === "A" ? 1 : Number(rank) || 10), 0);
  const soft = hard <= 11 && cards.some(({ rank }) => rank === "A");
  return { total: soft ? hard + 10 : hard, soft };
}

const total = (cards: readonly BlackjackCard[] = []): number => handTotal(cards).total;
const isNatural = (cards: readonly BlackjackCard[] = []): boolean => cards.length === 2 && total(cards) === 21;
const hasNatural = ({ hands }: BlackjackHand): boolean => hands.length === 1 && isNatural(hands[0]);
const hasBust = ({ hands }: BlackjackHand): boolean => hands.some((cards) => total(cards) > 21);

export function dealHand(shoe: Shoe): BlackjackHand {
  const [cards, upcard] = [[shoe(), shoe()], shoe()];
  // Against an ace, even a natural has a choice: insurance.
  const over = isNatural(cards) && upcard.rank !== "A";
  return { hands: [cards], active: 0, dealer: [upcard], moves: [], insured: false, over };
}

export function legalMoves(hand: BlackjackHand): BlackjackMove[] {
  if (hand.over) return [];
  if (hasNatural(hand)) return ["stand"];
  const moves: BlackjackMove[] = ["hit", "stand"];
  if (hand.moves.length > 0) return moves;
  const [first, second] = hand.hands[0] ?? [];
  if ([9, 10, 11].includes(total(hand.hands[0]))) moves.push("double");
  if (first?.rank === second?.rank && first?.rank !== "A") moves.push("split");
  return moves;
}

export function mayInsure({ dealer, moves, insured }: BlackjackHand): boolean {
  return dealer[0]?.rank === "A" && moves.length === 0 && !insured;
}

/** Draws the player's cards for a move. A total of 21 stands by itself. */
export function makeMove(hand: BlackjackHand, move: BlackjackMove, shoe: Shoe): BlackjackHand {
  if (!legalMoves(hand).includes(move)) throw new RuleError(`You cannot ${move} now.`);
  const hands = move === "split" ? hand.hands.flat().map((card) => [card]) : [...hand.hands];
  const draw = (index: number): number => {
    hands[index] = [...(hands[index] ?? []), shoe()];
    return total(hands[index]);
  };
  const next = { ...hand, hands, moves: [...hand.moves, move] };
  const reached = move === "stand" ? total(hands[hand.active]) : draw(hand.active);
  if (reached < 21 && (move === "hit" || move === "split")) return next;
  if (reached > 21 || hand.active === hands.length - 1) return { ...next, over: true };
  return { ...next, active: 1, over: draw(1) === 21 };
}

/** Whether the dealer takes another card. It draws only those that can change the payout. */
export function dealerDraws(hand: BlackjackHand): boolean {
  if (!hand.over) return false;
  if (hasNatural(hand)) return hand.dealer.length < 2;
  if (hasBust(hand)) return hand.dealer.length < 2 && (hand.insured || hand.hands.length > 1);
  return total(hand.dealer) < 17;
}

/** Applies one answer of the house: to the deal if there is no hand yet, or else to `move`; then to the dealer. */
export function applyAnswer(last: { hand: BlackjackHand; move: BlackjackMove } | undefined, shoe: Shoe): BlackjackHand {
  let hand = last ? makeMove(last.hand, last.move, shoe) : dealHand(shoe);
  while (dealerDraws(hand)) hand = { ...hand, dealer: [...hand.dealer, shoe()] };
  return hand;
}

/** How a finished hand ended. After a split, `win` and `lose` are for both stakes, and `split-tie` returns one. */
export function blackjackOutcome(hand: BlackjackHand): BlackjackOutcome {
  if (isNatural(hand.dealer)) return hasNatural(hand) ? "push" : "dealer-natural";
  if (hasNatural(hand)) return "natural";
  if (hasBust(hand)) return "bust";
  const dealer = total(hand.dealer);
  if (dealer > 21 || hand.hands.some((cards) => total(cards) > dealer)) return "win";
  if (total(hand.hands.at(-1)) < dealer) return "lose";
  return hand.hands.length > 1 ? "split-tie" : "push";
}

/** All that a finished hand returns, stakes and insurance included. */
export function blackjackPayout(hand: BlackjackHand, bet: bigint): bigint {
  const staked = handStake(hand.moves, bet);
  const returned = {
    natural: (5n * bet) / 2n,
    win: 2n * staked,
    push: staked,
    "split-tie": bet,
    "dealer-natural": staked - bet,
    lose: 0n,
    bust: 0n,
  }[blackjackOutcome(hand)];
  return hand.insured && isNatural(hand.dealer) ? returned + 3n * insurancePrice(bet) : returned;
}

/** What a hand returns when the house misses its answer to the deal (no `last`) or to a move. */
export function bestBlackjackPayout(
  last: { hand: BlackjackHand; move: BlackjackMove } | undefined,
  bet: bigint,
): bigint {
  // A doubled win, less the second stake that was never put up.
  if (!last) return 3n * bet;
  return hasNatural(last.hand) ? (5n * bet) / 2n : 2n * handStake([...last.hand.moves, last.move], bet);
}

/** The bet, with the second one that a double or a split adds. */
export function handStake(moves: readonly BlackjackMove[], bet: bigint): bigint {
  return moves.includes("double") || moves.includes("split") ? 2n * bet : bet;
}

export function insurancePrice(bet: bigint): bigint {
  return bet / 2n;
}

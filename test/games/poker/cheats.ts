// What a crooked dealer would post, each with the witness that comes closest to proving it.
import { poseidon15 } from "poseidon-lite/poseidon15";
import { keeperValue } from "../../../games/common/keeper-value.js";
import {
  commitCards,
  type DealSource,
  dealChallenge,
  dealStatement,
  encodeDeal,
  shuffle,
  toDeal,
} from "../../../games/poker/deal.js";
import { Fr, SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import type { SignalOverrides } from "../../../toolkit/testing/index.js";

export const RULES = {
  digits: "the draws are the digits of the value",
  drawRange: "each draw is from the cards that are left",
  quotientRange: "the quotient does not wrap around r",
  stays: "a card that is not swapped stays",
  moves: "a card that is swapped moves",
  commitment: "statement[3 + slot] <== Commitment()(context + slot, packed, salts[slot])",
  value: "signal value <== KeeperValue()(secretCommitment, seed, secret)",
  secret: "the secret is the committed one",
};

/** How many ways there are to deal 23 of 52 cards. */
export const ORDERS = Array.from({ length: 23 }, (_, place) => BigInt(52 - place)).reduce((a, b) => a * b);
/** Its first draws give seat 0 two aces. */
export const STACKED = shuffle(51n + 52n * 49n);

/** The step of the shuffle that follows the card in `place` back through the swap of step `swap`. */
export const replaceAt = (place: number, swap: number) =>
  `Shuffle.Replace[${(place * (place - 1)) / 2 + place - 1 - swap}]`;

interface Lie {
  cards: number[];
  rule: string;
  input?: object;
  signals?: SignalOverrides;
  /** What the commitments are made with, if not this hand's. */
  under?: DealSource;
}

/** The deal that a lie posts, and the public signals that the contract would check its proof against. */
export function forgeDeal(source: DealSource, { cards, rule, input, signals = {}, under = source }: Lie) {
  const slots = commitCards(under, cards);
  const deal = toDeal(slots);
  const statement = dealStatement(source, deal);
  const digest = poseidon15(statement);
  const challenge = dealChallenge(statement, digest);
  const checksum = statement.reduce((sum, coefficient) => (sum * challenge + coefficient) % r);
  return {
    deal,
    digest,
    rule,
    signals,
    input: { ...encodeDeal(source).input, salts: slots.map(({ salt }) => salt), challenge, ...input },
    publicSignals: [digest, checksum, challenge],
  };
}

/** Each is stopped by its `rule` alone. `other` is another hand or table of the same dealer. */
export const CHEATS: Record<string, (source: DealSource, other: DealSource) => Lie> = {
  "a stacked deck": () => ({ cards: STACKED.cards, input: { draws: STACKED.draws }, rule: RULES.digits }),

  "a repeated card": (source) => {
    const { cards } = fairShuffle(source);
    const place = cards.findIndex((card, index) => index > 0 && card !== 0);
    return withCard(source, place, cards[0]!);
  },

  "swapped seats": (source) => {
    const [a, b, c, d, ...rest] = fairShuffle(source).cards as [number, number, number, number];
    const signals = { "Commitment[0].value": 52 * c + d, "Commitment[1].value": 52 * a + b };
    return { cards: [c, d, a, b, ...rest], signals, rule: RULES.commitment };
  },

  "a changed board card": (source) => {
    const { cards } = fairShuffle(source);
    const unused = Array.from({ length: 52 }, (_, card) => card).find((card) => !cards.includes(card))!;
    const place = cards.findLastIndex((card) => card !== 0);
    return withCard(source, place, unused);
  },

  "a second deck for the same value": ({ secret, seed }) => {
    const { cards, draws, quotient } = shuffle(keeperValue(secret, seed) + r);
    return { cards, input: { draws, quotient }, rule: RULES.quotientRange };
  },

  "the deck of another hand or table": (_, other) => {
    const { cards, draws, quotient } = fairShuffle(other);
    return { cards, input: { draws, quotient }, signals: { "KeeperValue.seed": other.seed }, rule: RULES.value };
  },

  "commitments made for another hand or table": (source, { context }) => {
    const slots = Array.from({ length: 12 }, (_, slot) => [`Commitment[${slot}].context`, context + BigInt(slot)]);
    const under = { ...source, context };
    return { cards: fairShuffle(source).cards, under, signals: Object.fromEntries(slots), rule: RULES.commitment };
  },

  "the deck of another secret": (source) => {
    const secret = source.secret + 1n;
    const { cards, draws, quotient } = fairShuffle({ ...source, secret });
    return { cards, input: { secret, draws, quotient }, rule: RULES.secret };
  },
};

export function fairShuffle({ secret, seed }: DealSource) {
  return shuffle(keeperValue(secret, seed));
}

/** Changes one card in the last step that follows it back. That step moves only card 0, so it must be another. */
function withCard(source: DealSource, place: number, card: number): Lie {
  const { cards, draws } = fairShuffle(source);
  const ratio = Fr.div(BigInt(card), Fr.create(BigInt(cards[place]! - draws[0]!)));
  const signals = { [`${replaceAt(place, 0)}.out`]: card, [`${replaceAt(place, 0)}.ratio`]: ratio };
  return { cards: cards.with(place, card), signals, rule: RULES.stays };
}

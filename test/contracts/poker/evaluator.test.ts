import { createRequire } from "node:module";
import type { Contract } from "ethers";
import { beforeAll, expect, it } from "vitest";
import { cardName } from "../../../games/poker/cards.js";
import { startChain } from "../../support/chain.js";

const phe = createRequire(import.meta.url)("phe");
/** The chain keeps a trace of every step of a call, so a long call takes gigabytes. */
const HANDS_PER_CALL = 100;
const RANKS = Array.from({ length: 13 }, (_, rank) => rank);

let probe: Contract;
beforeAll(async () => {
  probe = await (await startChain()).deploy("EvaluatorProbe");
});

/** Every rising list of `size` ranks in which none comes more than `copies` times. */
function rankLists(size: number, copies: number, from = 0): number[][] {
  if (size === 0) return [[]];
  return RANKS.slice(from).flatMap((rank) =>
    Array.from({ length: Math.min(copies, size) }, (_, index) => Array(index + 1).fill(rank)).flatMap((run) =>
      rankLists(size - run.length, copies, rank + 1).map((rest) => [...run, ...rest]),
    ),
  );
}

/** Suits go round, so equal ranks differ and no suit comes more than twice. */
const unsuited = rankLists(7, 4).map((ranks, hand) => ranks.map((rank, index) => 4 * rank + ((hand + index) % 4)));

/** The cards outside the flush repeat its ranks, which tempts the evaluator with pairs and trips. */
const flushes = [5, 6, 7]
  .flatMap((size) => rankLists(size, 1))
  .map((ranks, hand) => {
    const others = [4 * ranks[hand % 5]! + ((hand + 1) % 4), 4 * ranks[hand % 3]! + ((hand + 2) % 4)];
    return [...ranks.map((rank) => 4 * rank + (hand % 4)), ...others].slice(0, 7);
  });

async function strengthsOf(hands: number[][]) {
  const strengths: number[] = [];
  for (let first = 0; first < hands.length; first += HANDS_PER_CALL) {
    const cards = Uint8Array.from(hands.slice(first, first + HANDS_PER_CALL).flat());
    const packed = Buffer.from((await probe.strengths!(cards)).slice(2), "hex");
    for (let at = 0; at < packed.length; at += 4) strengths.push(packed.readUInt32BE(at));
  }
  return strengths;
}

it("orders every rank pattern and every flush pattern exactly as phe does", async () => {
  expect([unsuited.length, flushes.length]).toEqual([49_205, 4_719]);
  const hands = [...unsuited, ...flushes];
  const strengths = await strengthsOf(hands);
  // phe gives a better hand a lower number.
  const ranked = hands
    .map((cards, index) => ({ cards: cards.map(cardName), ours: strengths[index]! }))
    .map((hand) => ({ ...hand, theirs: -phe.evaluateCards(hand.cards) }))
    .sort((a, b) => a.theirs - b.theirs);
  const misordered = ranked.filter((hand, index) => {
    const below = ranked[index - 1] ?? hand;
    return Math.sign(hand.ours - below.ours) !== Math.sign(hand.theirs - below.theirs);
  });
  expect(misordered.slice(0, 5)).toEqual([]);
  expect(new Set(strengths).size).toBe(4_824);
  expect(ranked.filter(({ ours, theirs }) => ours >> 26 !== 8 - phe.handRank(-theirs)).slice(0, 5)).toEqual([]);
});

import { toBeHex } from "ethers";
import { expect, it } from "vitest";
import { keeperValue, requestSeed } from "../../../games/common/keeper-value.js";
import { DEAL_PURPOSE, dealHand, dealId, shuffle } from "../../../games/poker/deal.js";

const HANDS = 2600;
/** Chi-square with 51 degrees of freedom falls outside these about once in 10,000 times on each side. */
const [TOO_EVEN, TOO_UNEVEN] = [21.6, 97.3];

function chiSquare(cards: number[]) {
  const counts = Array(52).fill(0);
  for (const card of cards) counts[card]++;
  const expected = cards.length / 52;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

it("deals each of the 23 places uniformly, from seeds that differ only in the hand's number", () => {
  const request = { purpose: DEAL_PURPOSE, chainId: 1, contract: toBeHex(1, 20), blockHash: toBeHex(1, 32) };
  const decks = Array.from({ length: HANDS }, (_, hand) => {
    return shuffle(keeperValue(1n, requestSeed({ ...request, id: dealId(1n, hand) }))).cards;
  });
  expect(decks.filter((cards) => new Set(cards).size !== 23)).toEqual([]);
  for (let place = 0; place < 23; place++) {
    const statistic = chiSquare(decks.map((cards) => cards[place]!));
    expect(statistic, `place ${place}`).toBeGreaterThan(TOO_EVEN);
    expect(statistic, `place ${place}`).toBeLessThan(TOO_UNEVEN);
  }
});

it("gives each slot of each hand its own salt, which takes the secret to find", () => {
  const source = { secret: 1n, seed: 2n, context: 3n };
  const salts = [source, { ...source, secret: 2n }, { ...source, seed: 1n }].flatMap(dealHand).map(({ salt }) => salt);
  expect(new Set(salts).size).toBe(36);
  expect(salts.filter((salt) => salt < 2n ** 240n)).toEqual([]);
});

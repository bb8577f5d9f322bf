import { expect, it } from "vitest";
import { commit } from "../../games/common/commitment.js";
import { cardName } from "../../games/poker/cards.js";
import { encodeHoleCards, HIDDEN_CARD } from "../../games/poker/hole-cards.js";
import { SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { loadCircuit } from "../../toolkit/testing/index.js";
import { expectOnlyRuleStops } from "../support/forgery.js";

const circuit = await loadCircuit("pokerHoleCards");
const hand = (cards: (number | bigint)[], show = [1, 1]) => ({ context: 7, salt: 9, cards, show });
const IN_DECK = "each card is one of the 52";

it("takes 290 constraints of its 500", () => {
  circuit.expectConstraints(290);
  expect(circuit.info.publicSignals).toEqual(["commitment", "shown[0]", "shown[1]", "context"]);
});

it("agrees with the TypeScript on each card in each place, shown or hidden", () => {
  for (let first = 0; first < 52; first++) {
    const cards = [first, (first + 17) % 52];
    for (const show of [0, 1, 2, 3].map((bits) => [bits % 2 === 1, bits >= 2])) {
      const { input, commitment } = encodeHoleCards({ context: 7, salt: first, cards: cards.map(cardName), show });
      const shown = cards.map((card, place) => BigInt(show[place] ? card : HIDDEN_CARD));
      expect(circuit.run(input)).toEqual({ commitment, shown });
    }
  }
});

it("accepts an honest witness", async () => {
  expect((await circuit.forge(hand([0, 51]))).satisfiesR1cs()).toBe(true);
});

it.each([0, 51])("has no witness for card %i twice", async (card) => {
  await expectOnlyRuleStops(circuit, hand([card, card]), "the cards differ");
});

it.each([
  [52, 3],
  [3, 52],
  [63, 3],
  [3, 64],
])("has no witness for cards %i and %i", async (...cards) => {
  await expectOnlyRuleStops(circuit, hand(cards), IN_DECK);
});

it("has no witness that opens one commitment as another hand", async () => {
  const commitment = commit(7, 52 * 50 + 51, 9);
  const borrowed = await expectOnlyRuleStops(circuit, hand([51, r - 1n], [1, 0]), IN_DECK);
  expect(borrowed.outputs).toEqual({ commitment, shown: [51n, 52n] });
});

it("has no witness for card 52 whose bits are not bits", async () => {
  await expectOnlyRuleStops(circuit, hand([52, 3]), "out[i] * (out[i] - 1) === 0", {
    "Num2Bits#2[0].out": [r - 1n, 0, 0, 0, 0, 0],
  });
});

it("has no witness that shows a card which is not held", async () => {
  const forgery = await expectOnlyRuleStops(circuit, hand([50, 3], [2, 0]), "each card is shown or hidden");
  expect(forgery.outputs.shown).toEqual([48n, 52n]);
});

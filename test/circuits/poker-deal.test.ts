import { describe, expect, it } from "vitest";
import { keeperValue } from "../../games/common/keeper-value.js";
import { encodeDeal, shuffle } from "../../games/poker/deal.js";
import { Fr, SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { loadCircuit, loadTemplate } from "../../toolkit/testing/index.js";
import { CHEATS, fairShuffle, forgeDeal, ORDERS, RULES, replaceAt, STACKED } from "../games/poker/cheats.js";

const circuit = await loadCircuit("pokerDeal");
const source = { secret: 11n, seed: 22n, context: 1000n };
const other = { secret: 11n, seed: 23n, context: 2000n };
const fair = fairShuffle(source);
const value = keeperValue(source.secret, source.seed);

/** The forgery has the very signals that the contract wants for its deal, and only its rule is in the way. */
async function expectStopped(lie: Parameters<typeof forgeDeal>[1]) {
  const { deal, input, rule, signals, publicSignals } = forgeDeal(source, lie);
  expect(deal).not.toEqual(encodeDeal(source).deal);
  expect((await circuit.expectForgeryFails(input, rule, signals)).publicSignals).toEqual(publicSignals);
}

it("takes 5,210 constraints of its 8,000", () => {
  circuit.expectConstraints(5210);
  expect(circuit.info.publicSignals).toEqual(["digest", "checksum", "challenge"]);
});

it("accepts the deal that the TypeScript makes", async () => {
  const witness = await circuit.forge(encodeDeal(source).input);
  expect(witness.satisfiesR1cs()).toBe(true);
  expect(witness.publicSignals).toEqual(forgeDeal(source, { cards: fair.cards, rule: "" }).publicSignals);
  for (let seed = 0n; seed < 10n; seed++) {
    const { input, digest } = encodeDeal({ secret: r - 1n, seed, context: r - 1n - seed });
    expect(circuit.run(input).digest).toBe(digest);
  }
});

it("gives each of the 360 deals of four cards in six for exactly one of 360 values in a row", async () => {
  const small = await loadTemplate("circuits/lib/shuffle.circom", "Shuffle", [6, 4]);
  const deals = Array.from({ length: 360 }, (_, value) => {
    const draws = [value % 6, Math.floor(value / 6) % 5, Math.floor(value / 30) % 4, Math.floor(value / 120)];
    return small.run({ value: value + 360 * 7, draws, quotient: 7 }).cards as bigint[];
  });
  expect(deals.filter((cards) => new Set(cards).size < 4 || cards.some((card) => card >= 6n))).toEqual([]);
  expect(new Set(deals.map(String)).size).toBe(360);
});

describe("has no witness for", () => {
  it.each(Object.entries(CHEATS))("%s", (_, cheat) => expectStopped(cheat(source, other)));

  it("a stacked deck whose quotient is solved for in the field", async () => {
    const quotient = Fr.div(Fr.create(value - (51n + 52n * 49n)), ORDERS);
    await expectStopped({ ...STACKED, input: { draws: STACKED.draws, quotient }, rule: RULES.quotientRange });
  });

  it("a second deck that borrows from one draw for another", async () => {
    const draws = fair.draws.with(22, fair.draws[22]! + 30);
    const input = { draws, quotient: fair.quotient - 1n };
    await expectStopped({ cards: fair.cards.with(22, 22 + draws[22]!), input, rule: RULES.drawRange });
  });

  it("a card that is dealt again from the place that it has left", async () => {
    const targets = fair.draws.map((draw, place) => place + draw);
    const place = targets.findIndex((target, index) => targets.indexOf(target) < index);
    const swap = targets.indexOf(targets[place]!);
    const signals = { [`${replaceAt(place, swap)}.out`]: targets[place]! };
    await expectStopped({ cards: fair.cards.with(place, fair.cards[swap]!), signals, rule: RULES.moves });
  });

  it("the public signals of a stacked deck beside the fair one's cards", async () => {
    const [digest, checksum, challenge] = forgeDeal(source, { cards: STACKED.cards, rule: "" }).publicSignals;
    const { input } = encodeDeal(source);
    await circuit.expectForgeryFails({ ...input, challenge }, "checksum <== sums[LENGTH - 1]", { checksum: checksum! });
    const hash = "digest <== PoseidonRounds(16, 64, POSEIDON_C(16), POSEIDON_S(16), POSEIDON_M(16), POSEIDON_P(16))";
    await circuit.expectForgeryFails(input, `${hash}(statement)`, { digest: digest! });
  });

  it("a value in the last, incomplete run below r, which would favour some decks", async () => {
    const { draws, quotient } = shuffle(r - 1n);
    const input = { ...encodeDeal(source).input, draws, quotient };
    await circuit.expectFailure(input, RULES.quotientRange, { value: r - 1n });
  });
});

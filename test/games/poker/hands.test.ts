import { createRequire } from "node:module";
import { toBeHex } from "ethers";
import { describe, expect, it } from "vitest";
import { commit } from "../../../games/common/commitment.js";
import { keeperValue } from "../../../games/common/keeper-value.js";
import { cardName } from "../../../games/poker/cards.js";
import { dealHand, shuffle } from "../../../games/poker/deal.js";
import type { PokerAction } from "../../../games/poker/state.js";
import { BIG_BLIND, openRoom, STACK, serveCards, sourceOf } from "./room.js";

const phe = createRequire(import.meta.url)("phe");
const room = await openRoom();
await serveCards(room);
const { chain, dealer } = room;

const cardsOf = async (seat: number, id: bigint) =>
  (await room.player(seat).holeCards(await room.player(seat).table(id)))!;

async function act(seat: number, id: bigint, action: PokerAction) {
  await room.player(seat).act(await room.player(seat).table(id), action);
}

it.each([2, 6, 9])("plays a hand of %i to the showdown with a real proof, and pays the best hand", async (players) => {
  const id = await room.seat(players);
  const seats = Array.from({ length: players }, (_, seat) => seat);
  await room.player(0).startHand(id);
  await room.runDealer();
  const held = await Promise.all(seats.map((seat) => cardsOf(seat, id)));
  await room.checkDown(id);

  const table = await room.player(0).table(id);
  const { secret, seed } = await sourceOf(room, id);
  const deck = shuffle(keeperValue(secret, seed)).cards.map(cardName);
  expect([...held.flat(), ...table.board]).toEqual([...deck.slice(0, 2 * players), ...deck.slice(18)]);
  const history = await room.player(0).history(table);
  const shown = history.filter((event) => event.type === "showdown").sort((a, b) => a.seat - b.seat);
  expect(shown.map(({ cards }) => cards)).toEqual(held);

  // phe gives a better hand a lower number.
  const ranks = held.map((cards) => phe.evaluateCards([...cards, ...table.board]));
  const winners = seats.filter((seat) => ranks[seat] === Math.min(...ranks));
  const pot = players * Number(BIG_BLIND);
  const won: number[] = [];
  for (const seat of seats) won.push(Number((await room.player(seat).leave(id))! - STACK + BIG_BLIND));
  expect(seats.filter((seat) => won[seat] !== 0)).toEqual(winners);
  for (const seat of winners) expect(Math.abs(won[seat]! - pot / winners.length)).toBeLessThan(1);
  expect(won.reduce((sum, chips) => sum + chips)).toBe(pot);
});

describe("a hand that was folded while two others went to the showdown", async () => {
  const id = await room.seat(3);
  const firstBlock = await chain.provider.getBlockNumber();
  await room.player(0).startHand(id);
  await room.runDealer();
  const source = await sourceOf(room, id);
  const slots = dealHand(source);
  const folder = room.player(2);
  await act(2, id, { type: "fold" });
  const early = await folder.showCards(await folder.table(id), [true, true]).catch((error) => error);
  await act(0, id, { type: "raise", to: STACK / 2n });
  await room.checkDown(id);
  const table = await folder.table(id);
  const { cards, salt, commitment } = slots[2]!;

  /** All that the chain holds of the hand, in hex: each block's calls and logs, and the dealer's storage for it. */
  async function onChain() {
    const found: unknown[] = [await dealer.client.contract.engagementOf(id), await folder.contract.getTable(id)];
    for (let number = firstBlock; number <= (await chain.provider.getBlockNumber()); number++) {
      found.push((await chain.provider.getBlock(number, true))!.prefetchedTransactions.map(({ data }) => data));
    }
    found.push((await chain.provider.getLogs({ fromBlock: firstBlock })).map(({ data, topics }) => [data, topics]));
    return JSON.stringify(found, (_, value) => (typeof value === "bigint" ? toBeHex(value, 32) : value));
  }
  const word = (value: bigint) => toBeHex(value, 32).slice(2);

  it("leaves on chain neither its salt nor anything that it derives from", async () => {
    const text = await onChain();
    const salted = slots.flatMap((slot, index) => (text.includes(word(slot.salt)) ? [index] : []));
    expect(salted, "the two live seats and the board").toEqual([0, 1, 9, 10, 11]);
    const value = keeperValue(source.secret, source.seed);
    expect([source.secret, value, shuffle(value).quotient].filter((secret) => text.includes(word(secret)))).toEqual([]);

    const told = (await folder.history(table)).flatMap((event) => ("cards" in event ? event.cards : []));
    expect(told.toSorted()).toEqual([0, 1, 9, 10, 11].flatMap((slot) => slots[slot]!.cards.map(cardName)).sort());
  });

  it("cannot be confirmed by someone who guesses it, with a salt that is on chain or near one", () => {
    const opens = (guess: bigint) => commit(source.context + 2n, 52 * cards[0]! + cards[1]!, guess) === commitment;
    const known = [12n, source.seed, source.context, ...[0, 1, 9, 10, 11].map((slot) => slots[slot]!.salt)];
    const guesses = known.flatMap((value) => Array.from({ length: 25 }, (_, step) => value + BigInt(step - 12)));
    expect([...guesses, salt].filter(opens)).toEqual([salt]);
  });

  it("cannot be shown before the hand is over", () => {
    expect(early).toMatchObject({ errorName: "HandNotOver" });
  });

  it("can be shown by its player, one card or both, and its salt stays secret", async () => {
    await folder.showCards(table, [false, true]);
    await folder.showCards(table, [true, true]);
    const shown = (await folder.history(await folder.table(id))).filter((event) => event.type === "shown");
    const [first, second] = cards.map(cardName);
    expect(shown).toMatchObject([
      { seat: 2, cards: [undefined, second] },
      { seat: 2, cards: [first, second] },
    ]);
    expect(await onChain()).not.toContain(word(salt));
  });
});

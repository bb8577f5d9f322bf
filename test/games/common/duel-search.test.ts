import { hexlify } from "ethers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DuelSearch, type Page, type Sought } from "../../../games/common/duel-search.js";

const [NONE, FINISHED, UNFINISHED, INVITED, OPEN] = [0, 1, 2, 3, 4];
const SOUGHT = { seated: [FINISHED, UNFINISHED], unfinished: [UNFINISHED], invited: [INVITED], open: [OPEN] };

/** One player's view of a contract with `count` games, and a search of it that counts the games that it reads. */
function contractOf(count: number) {
  const relations = new Uint8Array(20_000);
  const total = (relation: number) => BigInt(relations.filter((each) => each === relation).length);
  const state = { count, block: 0, gamesRead: 0 };
  const search = new DuelSearch({
    gameCount: async () => state.count,
    lastLapsed: async () => 0,
    async recordOf() {
      const wins = total(FINISHED);
      return { seats: wins + total(UNFINISHED), wins, losses: 0n, draws: 0n, refunds: 0n };
    },
    async relationsOf(_: string, from: number, length: number) {
      state.gamesRead += length;
      return hexlify(relations.subarray(from, from + length));
    },
  } as never);
  const find = async (sought: Sought, page?: Page) => {
    const block = { number: state.block, hash: `${state.block}`, timestamp: 0 };
    return (await search.find({ ...page, player: "ann", sought, block })).map(Number);
  };
  const set = (id: number, relation: number) => {
    relations[id] = relation;
    state.count = Math.max(state.count, id);
    state.block++;
  };
  return { relations, state, find, set };
}

test("finds what a plain scan finds, as games come and change", async () => {
  const step = fc.record({
    gap: fc.integer({ min: 1, max: 900 }),
    relation: fc.nat(OPEN),
    changed: fc.nat(),
    next: fc.nat(UNFINISHED),
    sought: fc.constantFrom<Sought>("seated", "unfinished", "invited", "open"),
    limit: fc.integer({ min: 1, max: 9 }),
    before: fc.option(fc.bigInt(1n, 6000n), { nil: undefined, freq: 2 }),
  });
  const check = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 15 }), async (steps) => {
    const { relations, state, find, set } = contractOf(0);
    const ids: number[] = [];
    for (const { gap, relation, changed, next, sought, ...page } of steps) {
      ids.unshift(state.count + gap);
      set(ids[0]!, relation);
      const id = ids[changed % ids.length]!;
      if (relations[id]! > FINISHED) set(id, relations[id] === UNFINISHED ? FINISHED : next);
      const expected = ids.filter((each) => SOUGHT[sought].includes(relations[each]!) && each < (page.before ?? 1e9));
      expect(await find(sought, page)).toEqual(expected.slice(0, page.limit));
    }
  });
  await fc.assert(check, { numRuns: 25 });
});

test("a lobby reads each of 10,000 games once, and afterwards only the newest and those that can change", async () => {
  const { state, find, set } = contractOf(10_000);
  const lobby = () => Promise.all((Object.keys(SOUGHT) as Sought[]).map((sought) => find(sought)));
  set(1, UNFINISHED);
  expect(await lobby()).toEqual([[1], [1], [], []]);
  expect(state.gamesRead).toBe(10_000);
  set(10_000, OPEN);
  expect(await lobby()).toEqual([[1], [1], [], [10_000]]);
  expect(state.gamesRead).toBe(10_000 + 100 + 1);
});

test("finds a game that a reorg has reopened", async () => {
  const { find, set } = contractOf(500);
  set(7, FINISHED);
  expect(await find("seated")).toEqual([7]);
  set(7, UNFINISHED);
  expect(await find("unfinished")).toEqual([7]);
  set(7, NONE);
  expect(await find("unfinished")).toEqual([]);
});

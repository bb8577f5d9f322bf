import { id, toBeHex } from "ethers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { unshuffledBoard } from "../../../games/wolf/field.js";
import { type Board, CORPSE, livingSheep, MAX_SHEEP, unpackBoard } from "../../../games/wolf/rules.js";
import { hashChain, linkAfter, shuffle, shuffleSeed } from "../../../games/wolf/shuffle.js";
import { startChain } from "../../support/chain.js";

const seeds = (count: number) => Array.from({ length: count }, (_, index) => id(`seed ${index}`));

/** How many standard deviations Pearson's statistic lies from what a uniform draw over `outcomes` gives. */
function deviation(draws: string[], outcomes: number) {
  const counts = new Map<string, number>();
  for (const draw of draws) counts.set(draw, (counts.get(draw) ?? 0) + 1);
  const [expected, freedom] = [draws.length / outcomes, outcomes - 1];
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + count ** 2 / expected, -draws.length);
  return Math.abs(chiSquare - freedom) / Math.sqrt(2 * freedom);
}

describe("a shuffle is uniform", () => {
  const board: Board = [
    [1, CORPSE, 0],
    [5, 0, 3],
  ];
  const arrangements = seeds(3000).map((seed) => shuffle(board, seed).join());

  test("over the 60 ways to put three sheep on five free cells", () => {
    expect(new Set(arrangements).size).toBe(60);
    expect(deviation(arrangements, 60)).toBeLessThan(3);
  });

  test("by a test that notices one draw in thirty going the same way", () => {
    expect(
      deviation(
        arrangements.map((draw, index) => (index % 30 ? draw : arrangements[0]!)),
        60,
      ),
    ).toBeGreaterThan(3);
  });

  test("in where the first and the last of 64 sheep land", () => {
    const full = unshuffledBoard({ rows: 8, columns: 8, sheep: 64 });
    const boards = seeds(320).map((seed) => shuffle(full, seed).flat());
    for (const sheep of [1, 64]) {
      expect(
        deviation(
          boards.map((cells) => `${cells.indexOf(sheep)}`),
          64,
        ),
      ).toBeLessThan(3);
    }
  });
});

const boards = fc
  .record({ rows: fc.integer({ min: 1, max: 8 }), columns: fc.integer({ min: 1, max: 8 }) })
  .chain(({ rows, columns }) => {
    const length = { minLength: rows * columns, maxLength: rows * columns };
    const flock = Array.from({ length: MAX_SHEEP }, (_, index) => index + 1);
    return fc
      .tuple(fc.shuffledSubarray(flock, length), fc.array(fc.constantFrom("sheep", "sheep", CORPSE, 0), length))
      .map(([sheep, kinds]) => {
        const cells = kinds.map((kind, cell) => (kind === "sheep" ? sheep[cell]! : kind));
        return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns)) as Board;
      });
  });

test("Solidity and TypeScript agree, leave corpses in place, and lose no sheep", async () => {
  const probe = await (await startChain()).deploy("ShuffleProbe");
  const corpsesOf = (board: Board) => board.map((cells) => cells.map((cell) => cell === CORPSE));
  const agree = async (board: Board, seedValue: bigint) => {
    const seed = toBeHex(seedValue, 32);
    const shuffled = shuffle(board, seed);
    expect(corpsesOf(shuffled)).toEqual(corpsesOf(board));
    expect(livingSheep(shuffled).sort()).toEqual(livingSheep(board).sort());

    const mask = (bits: number[]) => bits.reduce((sum, bit) => sum | (1n << BigInt(bit)), 0n);
    const living = mask(livingSheep(board).map((sheep) => sheep - 1));
    const corpses = mask(
      board.flatMap((cells, row) => cells.flatMap((cell, at) => (cell === CORPSE ? 8 * row + at : []))),
    );
    const [rows, columns] = [board.length, board[0]!.length];
    const [words] = await probe.shuffle!(rows, columns, living, corpses, [seed]);
    expect(unpackBoard(words, { rows, columns, corpses })).toEqual(shuffled);
  };
  await fc.assert(fc.asyncProperty(boards, fc.bigInt(0n, 2n ** 256n - 1n), agree), {
    examples: [[unshuffledBoard({ rows: 8, columns: 8, sheep: 64 }), 1n]],
  });
});

test("a hash chain lasts the longest game, and shares no link with another game, context or secret", () => {
  const chains = [hashChain("0x01", 5n, 0), hashChain("0x01", 5n, 1), hashChain("0x02", 5n, 0)];
  expect(new Set(chains.flat()).size).toBe(3 * (MAX_SHEEP + 1));
  const chain = chains[0]!;
  expect(hashChain("0x01", 6n, 0)[0]).not.toBe(chain[0]);
  expect(linkAfter(chain, chain[MAX_SHEEP - 1]!)).toBe(chain[MAX_SHEEP]);
  expect(() => linkAfter(chain, chains[1]![0]!)).toThrow("does not continue");
  const [a, b, c] = seeds(3) as [string, string, string];
  expect(new Set([shuffleSeed(a, b), shuffleSeed(a, c), shuffleSeed(c, b), shuffleSeed(b, a)]).size).toBe(4);
});

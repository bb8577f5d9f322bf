import { expect, test } from "vitest";
import { deployDuelsWithoutProofs } from "../../support/duels.js";
import { checkSolvency } from "./solvency.js";

const table = await deployDuelsWithoutProofs();

test.each([
  ["rps", ["waiting", "playing", "won", "drawn", "abandoned", "cancelled", "won alone"]],
  // Who wins a match that is played out is left to chance.
  ["wolf", ["waiting", "playing", "cancelled", "won alone"]],
] as const)("%s holds what it owes, and lets each player out alone, over long runs", async (game, statuses) => {
  const seen = await checkSolvency(table, game, { runs: 2, steps: 45 });
  expect([...seen]).toEqual(expect.arrayContaining([...statuses]));
});

import { expect, test } from "vitest";
import { deployDuelsWithoutProofs } from "../../support/duels.js";
import { checkSolvency } from "./solvency.js";

const table = await deployDuelsWithoutProofs();

test.each([
  ["rps", ["waiting", "playing", "won", "drawn", "abandoned", "cancelled"]],
  ["wolf", ["waiting", "playing", "won", "cancelled"]],
] as const)("%s holds what it owes, and lets each player out alone, over long runs", async (game, statuses) => {
  const seen = await checkSolvency(table, game, { runs: 3, steps: 45 });
  expect([...seen]).toEqual(expect.arrayContaining([...statuses]));
});

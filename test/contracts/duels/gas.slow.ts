import { expect, test } from "vitest";
import rpsGas from "../../../scripts/bench/gas/rps.bench.js";
import wolfGas from "../../../scripts/bench/gas/wolf.bench.js";

test("a whole game of rock-paper-scissors by returning players costs at most 740,000 gas", async () => {
  const { rpsGame, rpsDrawnGame, rpsMatchedGame } = await rpsGas();
  expect(Math.max(rpsGame!, rpsDrawnGame!, rpsMatchedGame!)).toBeLessThanOrEqual(740_000);
});

test("a 5x5 wolf round with a shot costs at most 650,000 gas", async () => {
  expect((await wolfGas()).wolfRound).toBeLessThanOrEqual(650_000);
});

import { expect, it } from "vitest";
import houseGas from "../../../scripts/bench/gas/house.bench.js";

it("a roulette round and a blackjack hand meet their gas targets, and fees cover the keeper's gas", async () => {
  const gas = await houseGas();
  expect(gas.rouletteRoundLessProofs).toBeLessThanOrEqual(700_000);
  expect(gas.blackjackHandLessProofs).toBeLessThanOrEqual(300_000);
  expect(gas.houseAnswer).toBeLessThan(280_000);
  expect(Math.max(gas.doublerSettle!, gas.blackjackSettle!)).toBeLessThan(100_000);
}, 600_000);

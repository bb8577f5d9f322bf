import { expect, it } from "vitest";
import pokerGas from "../../../scripts/bench/gas/poker.bench.js";

it("the evaluator and a whole hand meet their gas targets", async () => {
  const gas = await pokerGas();
  expect(gas.pokerEvaluator).toBeLessThanOrEqual(3000);
  expect(gas.pokerHand2).toBeLessThanOrEqual(1_100_000);
  expect(gas.pokerHand6).toBeLessThanOrEqual(1_900_000);
});

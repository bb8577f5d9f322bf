import { expect, it } from "vitest";
import { parseAction } from "../../../games/poker/node/table-text.js";

const table = { token: { address: "", symbol: "CHIP", decimals: 2 }, me: { stack: 5000n } as any };
const facingBet = { call: { to: 200n, cost: 100n }, raise: { min: 400n, max: 5100n, opens: false } };

it.each([
  ["F", { type: "fold" }],
  ["c", { type: "call" }],
  ["r", { type: "raise", to: 400n }],
  ["r10", { type: "raise", to: 1000n }],
  ["Raise to 10.5 CHIP", { type: "raise", to: 1050n }],
  ["all-in", { type: "raise", to: 5100n }],
  ["quit", "quit"],
])("reads %j", (typed, action) => {
  expect(parseAction(typed, facingBet, table)).toEqual(action);
});

it.each([
  ["", "Type f, c, all or q"],
  ["a", "Type f, c, all or q"],
  ["10", "Type f, c, all or q"],
  ["check", "There is a bet to you"],
  ["r 3.99", "from 4 CHIP to 51 CHIP"],
  ["r 51.01", "from 4 CHIP to 51 CHIP"],
])("makes no move of %j", (typed, reason) => {
  expect(() => parseAction(typed, facingBet, table)).toThrow(reason);
});

it("takes all in as a call when the call is the whole stack", () => {
  expect(parseAction("all", { call: { to: 5100n, cost: 5000n }, raise: undefined }, table)).toEqual({ type: "call" });
});

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { splitHands } from "../../../scripts/replay/phh.js";
import { startReplayer } from "../../../scripts/replay/replayer.js";
import { startChain } from "../../support/chain.js";

const text = readFileSync(new URL("hands.phhs", import.meta.url), "utf8");
const read = (content: string) => splitHands(Buffer.from(content), "hands.phhs");
const hands = Object.fromEntries(read(text)) as Record<string, object>;
const replay = await startReplayer(await startChain());

it.each(["walk", "heads-up", "side-pots", "odd-chip"])("replays %s to its final stacks", async (name) => {
  expect(await replay(hands[name])).toEqual({ passed: true });
});

it.each([
  ["walk", { finishing_stacks: [196, 204, 200] }, "The stacks are 195, 205, 200, but the record has 196, 204, 200."],
  ["odd-chip", { finishing_stacks: [95, 105, 100] }, "The stacks are 95, 103, 102"],
  ["odd-chip", { finishing_stacks: [95, 102, 102] }, "The stacks are 95, 103, 102"],
  ["walk", { actions: ["p1 f"] }, "At 'p1 f': It is the turn of"],
  ["walk", { actions: ["p3 cbr 19"] }, "At 'p3 cbr 19': That is less than the smallest raise."],
  ["walk", { actions: ["p3 f"] }, "The record stops before the hand ends."],
  ["walk", { actions: ["d dh p1 AsKs", "d dh p2 AsQs"] }, "A card is dealt twice."],
  ["walk", { actions: ["p4 f"] }, "'p4 f' names no player"],
  ["walk", { actions: ["p3 cbr lots"] }, "must be a number"],
  ["walk", { variant: "PO" }, "Only no-limit hold'em"],
  ["walk", { antes: [1, 1, 1] }, "no antes"],
  ["walk", { finishing_stacks: undefined }, "no finishing_stacks"],
])("fails %s with %j", async (name, changes, reason) => {
  expect(await replay({ ...hands[name], ...changes })).toEqual({
    passed: false,
    remark: expect.stringContaining(reason),
  });
});

it("says so when a hand needs a short all-in to reopen the betting", async () => {
  const flop = ["d db 2c7h9c", "p1 cc", "p2 cbr 4", "p3 cc", "p1 cbr 30", "p3 f", "d db 3h", "d db 5c"];
  const actions = ["d dh p1 AsAd", "d dh p2 KsKd", "p3 cc", "p1 cc", "p2 cc", ...flop];
  const hand = { ...hands.walk, actions, starting_stacks: [200, 14, 200], finishing_stacks: [228, 0, 186] };
  expect(await replay(hand)).toEqual({ passed: true, remark: expect.stringContaining("'p1 cbr 30' raises a short") });
});

it("reads a file with a byte-order mark and CRLF, and one that is a single hand", () => {
  expect(read(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(read(text));
  expect(read(text.split(/^\[.*\]$/m)[1]!)).toEqual([["1", hands.walk]]);
});

it("names the file that is not PHH, or holds no hands", () => {
  expect(() => read("[1]\nvariant = NT")).toThrow("hands.phhs is not a PHH file. Line 2");
  expect(() => read("# nothing")).toThrow("hands.phhs holds no hands.");
});

import { it } from "vitest";
import { expectCircuitsToFollowRules } from "./wolf-agreement.js";
import { seededBoard } from "./wolf-boards.js";

it.each([
  [8, 8, 0],
  [8, 7, 4],
  [4, 8, 2],
])("agrees with the rules on every wolf and victim of a %ix%i board with %i gaps in ten", (rows, columns, gaps) => {
  expectCircuitsToFollowRules(seededBoard(rows, columns, gaps));
});

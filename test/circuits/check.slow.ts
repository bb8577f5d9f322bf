import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { sampleHouseRandomInput } from "../../games/house/chance.js";
import { sampleDealInput } from "../../games/poker/deal.js";
import { circuitNames, circuitPath, findProject } from "../../toolkit/build/project.js";
import { checkCircuit } from "../../toolkit/check/check.js";
import { readCircuitSource } from "../../toolkit/compile/circom.js";
import { PLAYER_INPUTS } from "./samples.js";
import { turn } from "./wolf-boards.js";

const project = findProject();
const cases: [string, object][] = [
  ...Object.entries(PLAYER_INPUTS),
  ["wolfKillSheep", { ...turn([[1, "X", 2]], 1), victim: 0 }],
  ["shepherdKillSheep", { ...turn([[1, "X", 2]], 1), target: 1 }],
  ["houseRandom", sampleHouseRandomInput()],
  ["pokerDeal", sampleDealInput()],
];

it("has an input for every circuit", () => {
  expect(new Set(cases.map(([name]) => name))).toEqual(new Set(circuitNames(project)));
});

it.each(cases)("finds no second witness for %s", async (name, input) => {
  const result = await checkCircuit(readCircuitSource(circuitPath(project, name)), input, project);
  expect(result).toMatchObject({ faults: [], finished: true });
});

it("finds the lie about a shot once that rule is taken out", async () => {
  const path = circuitPath(project, "shepherdKillSheep");
  const mainText = readFileSync(path, "utf8").replace("(target - wolf) * wasWolf === 0;", "");
  const { faults } = await checkCircuit(
    readCircuitSource(path, { mainText }),
    PLAYER_INPUTS.shepherdKillSheep,
    project,
  );
  expect(faults).toMatchObject([{ zeroed: false, outputs: [{ name: "wasWolf", honest: 0n, second: 1n }] }]);
});

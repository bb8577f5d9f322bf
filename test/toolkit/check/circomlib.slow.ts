import { describe, it } from "vitest";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { checkBody, checkSource } from "./check-source.js";

/** The generator of Baby Jubjub's subgroup. */
const [x, y] = [
  5299619240641551281634865583518297030282874472190772894086521144482721001553n,
  16950150798460717717958625567821834550301663161624707787222815936182638968203n,
];
const bits = (length: number) => Array.from({ length }, (_, index) => Number(index % 3 === 0));

// biome-ignore format: a table
const SOUND: [main: string, file: string, input: object][] = [
  ["IsZero()", "comparators", { in: 0 }],
  ["IsEqual()", "comparators", { in: [3, 4] }],
  ["LessEqThan(32)", "comparators", { in: [7, 7] }],
  ["Num2Bits(253)", "bitify", { in: 2n ** 252n + 5n }],
  ["Num2Bits_strict()", "bitify", { in: r - 2n }],
  ["Num2BitsNeg(8)", "bitify", { in: 5 }],
  ["BinSum(8, 2)", "binsum", { in: [bits(8), bits(8)] }],
  ["BinSub(8)", "binsub", { in: [bits(8), bits(8).reverse()] }],
  ["Mux2()", "mux2", { c: [5, 6, 7, 8], s: [1, 0] }],
  ["Multiplexer(1, 3)", "multiplexer", { inp: [[5], [6], [7]], sel: 1 }],
  ["MiMCSponge(2, 220, 1)", "mimcsponge", { ins: [1, 2], k: 0 }],
  ["Poseidon(2)", "poseidon", { inputs: [1, 2] }],
  ["BabyAdd()", "babyjub", { x1: x, y1: y, x2: x, y2: y }],
  ["BabyPbk()", "babyjub", { in: 123456789 }],
  ["Pedersen(16)", "pedersen", { in: bits(16) }],
];

describe.concurrent("on circomlib", () => {
  it.for(SOUND)("stays quiet on %s", async ([main, file, input], { expect }) => {
    expect(await checkSource(`component main = ${main};`, input, [file])).toMatchObject({ faults: [], finished: true });
  });

  it("does not call bits forced if their sum can wrap around r", async ({ expect }) => {
    const split = (width: number) => checkSource(`component main = Num2Bits(${width});`, { in: 5 }, ["bitify"]);
    expect([(await split(253)).outputsForced, (await split(254)).outputsForced]).toEqual([true, false]);
  });

  it("finds a fault between sound templates", async ({ expect }) => {
    const body = [
      "signal input a; signal output out",
      "signal hash <== Poseidon(1)([a])",
      "signal low <-- hash & 255",
      "signal bits[8] <== Num2Bits(8)(low)",
      "out <== Poseidon(2)([hash, bits[7]])",
    ];
    const { faults } = await checkBody(body, { a: 1 }, ["poseidon", "bitify"]);
    expect(faults).toMatchObject([{ free: [{ name: "low" }] }]);
  });
});

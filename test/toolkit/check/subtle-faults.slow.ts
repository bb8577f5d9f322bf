import { describe, expect, it } from "vitest";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { BYTES, checkBody, checkSource, DIVISION, expectOneFault, IO, input, MAXIMUM } from "./check-source.js";

describe.concurrent("finds", () => {
  it.each([
    ["a selector that is a bit, but either", [...MAXIMUM, "more * (more - 1) === 0"], ["more"]],
    ["a remainder that is a byte, but not below the divisor", [...DIVISION, ...BYTES], ["q", "rest"]],
    ["a hint behind a comparison", [IO, "signal x <-- a", "out <== LessThan(8)([x, 100])"], ["x"]],
    ["a hint behind an equality", [IO, "signal x <-- a * 1000", "out <== IsEqual()([x, b])"], ["x"]],
    ["either square root", [IO, "out <-- a", "out * out === 289"], ["out"]],
    ["two factors", [IO, "signal x <-- a", "out <-- b", "x * out === 85"], ["out", "x"]],
    ["two hints whose product is 0", [IO, "signal x <-- 0", "signal y <-- 0", "out <== x * y"], ["x", "y"]],
    ["a component's input", [IO, "component c = IsZero()", "a --> c.in", "out <== c.out"], ["c.in"]],
    ["an output never assigned", ["signal input a, b; signal output out[2]", "out[0] <== a * b"], ["out[1]"]],
    [
      "five hints under four equations",
      [
        IO,
        "signal x[5]",
        "for (var i = 0; i < 5; i++) x[i] <-- a",
        "for (var i = 0; i < 4; i++) x[i] + x[i + 1] === 2 * a",
        "out <== x[4] * b",
      ],
      ["x[0]", "x[1]", "x[2]", "x[3]", "x[4]"],
    ],
  ])("%s", (_, body, free) => expectOneFault(body, free));

  it("second witnesses that no small step reaches", async () => {
    const body = [
      "signal input a, b; signal output picked, root, first; signal hot[8], count[9]",
      "for (var i = 0; i < 8; i++) { hot[i] <-- b == i; hot[i] * (hot[i] - 1) === 0; } count[0] <== 0",
      "for (var i = 0; i < 8; i++) count[i + 1] <== count[i] + hot[i]",
      "count[8] === 1; picked <== hot[5] * a",
      "root <-- 3; (root - 3) * (root - 1000) === 0",
      "first <-- a; signal second <-- b; first + second === a + b; first * second === 85",
    ];
    const { faults } = await checkBody(body, input);
    expect(faults.map(({ outputs }) => outputs)).toEqual([
      [{ name: "root", honest: 3n, second: 1000n }],
      [{ name: "first", honest: 17n, second: 5n }],
      [{ name: "picked", honest: 17n, second: 0n }],
    ]);
  });

  it("each faulty statement once", async () => {
    const body = ["signal input a, b; signal output x[50], y", "for (var i = 0; i < 50; i++) x[i] <-- a", "y <-- b"];
    expect((await checkBody(body, input)).faults.map(({ free }) => free[0]!.line)).toEqual([3, 4]);
  });

  it("a field of a bus", async () => {
    const text = `bus P() { signal x, y; } template T() { input P() p; output P() q; q.x <== p.x; q.y <-- p.y; }
      component main = T();`;
    expect((await checkSource(text, { p: { x: 1, y: 2 } })).faults).toMatchObject([{ free: [{ name: "q.y" }] }]);
  });

  it.each([
    ["Decoder(4)", "multiplexer", { inp: 2 }, "multiplexer.circom"],
    ["Edwards2Montgomery()", "montgomery", { in: [0, r - 1n] }, "montgomery.circom"],
  ])("the known fault of circomlib's %s", async (main, file, signals, place) => {
    const { faults } = await checkSource(`component main = ${main};`, signals, [file]);
    expect(faults[0]?.free[0]?.file).toBe(`circomlib/circuits/${place}`);
  });
});

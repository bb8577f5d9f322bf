import { describe, expect, it } from "vitest";
import { InputError } from "../../../prover/errors.js";
import { fieldDescription, u32Bytes, writeBinFile } from "../../../prover/groth16/binfile.js";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { describeCheck } from "../../../toolkit/check/report.js";
import { MAX_CONSTRAINTS, System } from "../../../toolkit/check/system.js";
import { checkBody, checkSource } from "./check-source.js";

const IO = "signal input a, b; signal output out";
const DIVISION = [IO, "signal q <-- a \\ b", "signal rest <-- a % b", "a === q * b + rest", "out <== rest"];
const BYTES = ["_ <== Num2Bits(8)(q)", "_ <== Num2Bits(8)(rest)"];
const MAXIMUM = [IO, "signal more <-- a > b", "out <== b + more * (a - b)"];
const input = { a: 17, b: 5 };

describe.concurrent("finds", () => {
  it("a `<--` with no constraint, and says where", async ({ expect }) => {
    const result = await checkBody([IO, "signal product <-- a * b", "out <== product * 2"], input);
    const product = { name: "product", honest: 85n, second: 86n };
    const out = { name: "out", honest: 170n, second: 172n };
    expect(result.faults).toEqual([
      {
        input: { a: 17n, b: 5n },
        zeroed: false,
        free: [{ ...product, file: "main.circom", line: 3, text: "signal product <-- a * b" }],
        outputs: [out],
        changes: [out, product],
      },
    ]);
    expect(describeCheck("main", result)).toMatchInlineSnapshot(`
      "Fault 1: a second witness satisfies every constraint for this input.
        Free signals (honest -> second):
          product: 85 -> 86  at main.circom:3 \`signal product <-- a * b\`
        Outputs:
          out: 170 -> 172

      circom --inspect says (no witness confirms these):
        warning[CA01]: In template "Main()": Local signal a does not appear in any constraint
        warning[CA01]: In template "Main()": Local signal b does not appear in any constraint
        warning[T3002]: Consider using <== instead of <-- to add the corresponding constraint. The constraint representing the assignment satisfies the R1CS format and can be added to the constraint system. (main.circom:3)

      main is under-constrained: 1 fault confirmed."
    `);
  });

  it.each([
    ["a selector that is not forced to be a bit", MAXIMUM, ["more"]],
    ["a selector that is a bit, but either", [...MAXIMUM, "more * (more - 1) === 0"], ["more"]],
    ["an unchecked remainder", DIVISION, ["q", "rest"]],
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
  ])("%s", async (_, body, free) => {
    const { faults } = await checkBody(body, input);
    expect(faults.map((fault) => [fault.zeroed, fault.free.map(({ name }) => name)])).toEqual([[false, free]]);
  });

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

  it("0/0, at an input of its own", async () => {
    const body = ["signal input a, b, c; signal output out", "c === 9", "out <-- a / b", "out * b === a"];
    const result = await checkBody(body, { ...input, c: 9 });
    expect(result.faults).toMatchObject([{ zeroed: true, input: { a: 0n, b: 0n, c: 9n }, free: [{ line: 4 }] }]);
    expect(describeCheck("main", result)).toContain('for the input {"a":"0","b":"0","c":"9"}');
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

describe.concurrent("stays quiet on", () => {
  it.each([
    ["a checked remainder", [...DIVISION, ...BYTES, "signal below <== LessThan(8)([rest, b])", "below === 1"]],
    ["a division whose divisor is not 0", [IO, "signal inverse <-- 1 / b", "inverse * b === 1", "out <== a * inverse"]],
    ["a double root, which the Jacobian takes for free", [IO, "out <-- a", "(out - a) * (out - a) === 0"]],
    ["a free signal that no output follows", [IO, "signal x <-- a", "out <== a * b"]],
    ["a linear circuit, which --O2 would empty", [IO, "signal x <-- a + b", "x - b === a", "out <== x + 1"]],
  ])("%s", async (_, body) => {
    const result = await checkBody(body, input);
    expect(result).toMatchObject({ faults: [], finished: true });
    expect(describeCheck("main", result)).toContain("no proof of soundness");
  });

  it("a circuit with no outputs, and says why", async () => {
    expect(describeCheck("main", await checkBody(["signal input a, b", "a * b === 85"], input))).toContain(
      "no outputs",
    );
  });
});

it("refuses an input that is misshapen or breaks the circuit", async () => {
  const body = [IO, "a * b === 84", "out <-- a"];
  await expect(checkBody(body, { a: 1 })).rejects.toThrow(InputError);
  await expect(checkBody(body, input)).rejects.toThrow("breaks a constraint at main.circom:3 `a * b === 84`");
});

it("refuses a circuit past its limit from the header alone", () => {
  const header = [...fieldDescription(r), u32Bytes(4, 1, 0, 2, 4, 0, MAX_CONSTRAINTS + 1)];
  expect(() => new System(writeBinFile("r1cs", [header]))).toThrow("1000001 constraints before optimisation");
});

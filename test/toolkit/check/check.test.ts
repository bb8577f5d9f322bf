import { describe, expect, it } from "vitest";
import { InputError } from "../../../prover/errors.js";
import { fieldDescription, u32Bytes, writeBinFile } from "../../../prover/groth16/binfile.js";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { describeCheck } from "../../../toolkit/check/report.js";
import { MAX_CONSTRAINTS, System } from "../../../toolkit/check/system.js";
import { BYTES, checkBody, DIVISION, expectOneFault, IO, input, MAXIMUM } from "./check-source.js";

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
    ["an unchecked remainder", DIVISION, ["q", "rest"]],
  ])("%s", (_, body, free) => expectOneFault(body, free));

  it("0/0, at an input of its own", async () => {
    const body = ["signal input a, b, c; signal output out", "c === 9", "out <-- a / b", "out * b === a"];
    const result = await checkBody(body, { ...input, c: 9 });
    expect(result.faults).toMatchObject([{ zeroed: true, input: { a: 0n, b: 0n, c: 9n }, free: [{ line: 4 }] }]);
    expect(describeCheck("main", result)).toContain('for the input {"a":"0","b":"0","c":"9"}');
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

import { AssertionError } from "node:assert";
import { beforeAll, describe, expect, it } from "vitest";
import { InputError, RuleError } from "../../../prover/errors.js";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { loadCircuit, loadTemplate, type TestCircuit } from "../../../toolkit/testing/index.js";
import { writeProject } from "../../support/circom-project.js";

const SOURCE = `pragma circom 2.2.0;
include "bitify.circom";
include "comparators.circom";
bus Pair() { signal low; signal high; }
function notUnlucky(x) { assert(x
  != 13); return x; }
template Divide() {
  signal input a, b, bet, unused;
  output Pair() result;
  signal output square;

  assert(bet < 100); // rule: a bet is below 100
  signal q <-- notUnlucky(a) \\ b;
  signal rest <-- a % b;
  a === q * b + rest; // rule: the division adds up
  _ <== Num2Bits(8)(q); // rule: the quotient is a byte
  for (var i = 0; i < 2; i++) { if (i == 0) _ <== Num2Bits(8)(rest); else bet * 0 === 0; }
  component less = LessThan(8);
  less.in <== [rest, b];
  less.out === 1; // rule: the remainder is below the divisor
  component even = Num2Bits(7);
  even.in <== bet; // rule: a bet has seven bits
  unused === bet + 1; // rule: nothing depends on this
  Pair() pair;
  pair.low <== q;
  rest ==> pair.high;
  result <== pair;
  square <== q * q;
}
component main {public [a, b, bet]} = Divide();
`;
const input = { a: 17, b: 5, bet: 10, unused: 11 };
const REMAINDER = "the remainder is below the divisor";

let circuit: TestCircuit;
beforeAll(async () => {
  circuit = await loadCircuit(writeProject({ "circuits/divide.circom": `\uFEFF${SOURCE.replaceAll("\n", "\r\n")}` }));
});

describe("running a circuit", () => {
  it("gives outputs by name", () => {
    expect(circuit.run(input)).toEqual({ result: { low: 3n, high: 2n }, square: 9n });
  });

  it("refuses a misshapen input and a broken rule differently", () => {
    expect(() => circuit.run({ ...input, a: [17] })).toThrow(InputError);
    expect(() => circuit.run({ ...input, a: 2000 })).toThrow(RuleError);
  });

  it("pins the constraint count", () => {
    circuit.expectConstraints(circuit.constraints);
    expect(() => circuit.expectConstraints(3)).toThrow(`divide has ${circuit.constraints} constraints, not 3`);
  });

  it("takes a bare template with parameters", async () => {
    const bits = await loadTemplate("circomlib/circuits/bitify.circom", "Num2Bits", [3]);
    expect(bits.run({ in: 6 })).toEqual({ out: [0n, 1n, 1n] });
    await bits.expectForgeryFails({ in: 8 }, "lc1 === in");
    await bits.expectForgeryFails({ in: 2 }, "out[i] * (out[i] - 1) === 0;", { out: [2, 0, 0] });
  });

  it("takes arrays and negative numbers as parameters", async () => {
    const source = "template Dot(n, w) { signal input x[n]; signal output y <== w[0] * x[0] * x[1] + w[1]; }";
    const dot = await loadTemplate(writeProject({ "dot.circom": source }), "Dot", [2, [3n, -7]]);
    expect(dot.run({ x: [1, 2] })).toEqual({ y: r - 1n });
  });

  it("says which circuits there are", async () => {
    await expect(loadCircuit("rpsComit")).rejects.toThrow(/no circuit named rpsComit.*rpsCommit/);
  });
});

describe("proving", () => {
  it("verifies on an EVM with a throwaway key", async () => {
    const result = await circuit.prove(input);
    expect(result.publicSignals).toEqual(["3", "2", "9", "17", "5", "10"]);
    expect(await circuit.verifyOnEvm(result)).toBe(true);
    expect(await circuit.verifyOnEvm({ ...result, publicSignals: result.publicSignals.with(2, "4") })).toBe(false);
    await expect(circuit.verifyOnEvm({ ...result, publicSignals: ["3"] })).rejects.toThrow("takes 6 public signals");
  });

  it("says why a template with no outputs has no proof", async () => {
    const nonZero = await loadTemplate("nonZero.circom", "NonZero");
    await expect(nonZero.prove({ in: 1 })).rejects.toThrow("no public signals");
  });
});

describe("forging", () => {
  it("makes the honest witness when nothing is overridden", async () => {
    const witness = await circuit.forge(input);
    expect(witness.broken).toEqual([]);
    expect(witness.satisfiesR1cs()).toBe(true);
    expect(witness.publicSignals).toEqual([3n, 2n, 9n, 17n, 5n, 10n]);
  });

  it("works out all that follows from an overridden signal", async () => {
    const forgery = await circuit.expectForgeryFails(input, REMAINDER, { q: 2, rest: 7 });
    expect(forgery.outputs).toEqual({ result: { low: 2n, high: 7n }, square: 4n });
    expect([0, 1, 2].map((bit) => forgery.signal(`Num2Bits#2[0].out[${bit}]`))).toEqual([1n, 1n, 1n]);
    expect(forgery.satisfiesWithout(REMAINDER)).toBe(true);
    expect(forgery.satisfiesWithout("the division adds up")).toBe(false);
    expect(forgery.satisfiesR1cs()).toBe(false);
    expect(forgery.broken).toEqual([
      { file: "circuits/divide.circom", line: 20, text: "less.out === 1", component: "", rules: [REMAINDER] },
    ]);
  });

  it("agrees with a circuit compiled without the rule", async () => {
    const unsound = await loadCircuit(writeProject({ "unsound.circom": SOURCE.replace("less.out === 1;", "") }));
    expect((await unsound.forge(input, { q: 2, rest: 7 })).satisfiesR1cs()).toBe(true);
  });

  it("overrides a component's input before the component runs", async () => {
    const forgery = await circuit.expectForgeryFails(input, "less.in <== [rest, b]", { "less.in[1]": 3 });
    expect(forgery.signal("main.less.n2b.in")).toBe(255n);
  });

  it("counts the components that a rule calls as part of it", async () => {
    await circuit.expectForgeryFails({ ...input, a: 2000 }, "the quotient is a byte");
    await circuit.expectForgeryFails({ ...input, bet: 128, unused: 129 }, "a bet has seven bits");
  });

  it("does not accept one flipped wire as a forgery", async () => {
    await expect(circuit.expectForgeryFails(input, REMAINDER, { rest: 7 })).rejects.toThrow(
      /incomplete.*\n {2}circuits\/divide.circom:15 `a === q \* b \+ rest` \("the division adds up"\)$/,
    );
  });

  it("does not accept another rule's failure", async () => {
    await expect(circuit.expectFailure(input, REMAINDER, { rest: 3 })).rejects.toThrow(/holds.*\n.*division adds up/);
  });

  it("tells when the optimiser removes what a rule constrains", async () => {
    await expect(circuit.expectForgeryFails({ ...input, unused: 0 }, "nothing depends on this")).rejects.toThrow(
      "its proof would verify",
    );
  });

  it("shows that a rule written as assert alone is not enforced (circom#157)", async () => {
    const cheat = { ...input, bet: 120, unused: 121 };
    expect(() => circuit.run(cheat)).toThrow('the rule "a bet is below 100"');
    expect((await circuit.forge(cheat)).satisfiesR1cs()).toBe(true);
    const error = await circuit.expectFailure(cheat, "a bet is below 100").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AssertionError);
    expect(error.message).toContain("is not enforced");
    expect((await circuit.forge({ ...input, a: 13 })).satisfiesR1cs()).toBe(true);
  });

  it.each(["expectFailure", "expectForgeryFails"] as const)(
    "fails %s when a signal or the rule is misspelt (circomkit#65)",
    async (method) => {
      const { a, ...rest } = { ...input, a: 2000 };
      const rule = "the quotient is a byte";
      await circuit[method]({ a, ...rest }, rule);
      await expect(circuit[method]({ aa: a, ...rest }, rule)).rejects.toThrow(
        'lacks a and has the unknown signal "aa"',
      );
      await expect(circuit[method]({ a: [a], ...rest }, rule)).rejects.toThrow(InputError);
      await expect(circuit[method]({ a, ...rest }, "the quotient is a bite")).rejects.toThrow(`"${rule}"`);
      await expect(circuit[method]({ a, ...rest }, rule, { "less.uot": 1 })).rejects.toThrow(
        'There is no signal "less.uot". less has: out, in[], n2b.*',
      );
      await expect(circuit[method]({ a, ...rest }, rule, { q: -1 })).rejects.toThrow("q is negative");
    },
  );
});

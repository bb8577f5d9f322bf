import { wtns } from "snarkjs";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { InputError, RuleError } from "../../../prover/errors.js";
import { SCALAR_MODULUS as r, readElement } from "../../../prover/groth16/bn254.js";
import { WitnessCalculator } from "../../../prover/witness/calculator.js";
import { CIRCUIT_INFO_SECTION } from "../../../prover/witness/circuit-info.js";
import { withFastRoutines } from "../../../prover/witness/fast-program.js";
import { compileCircuit } from "../../../toolkit/compile/circom.js";
import { writeProject } from "../../support/circom-project.js";

const SOURCE = `pragma circom 2.2.0;
include "bitify.circom";
bus Point() { signal x; signal y; }
function notUnlucky(x) { assert(x != 13); return x; }
template Main() {
  signal input salt;
  signal input cards[2];
  signal input grid[2][2];
  input Point() at;
  signal output square <== salt * salt;
  signal output sometimes;
  log("the salt is", salt);
  _ <== Num2Bits(6)(cards[0]); // rule: a card has six bits
  grid[0][0] *
    grid[1][1] === 4;
  signal share <-- notUnlucky(at.x) \\ at.y;
  if (cards[1] == 1) { sometimes <-- salt; }
}
component main = Main();
`;
const good = {
  salt: "7",
  cards: [3, 4],
  grid: [
    [1, 2],
    [3, 4],
  ],
  at: { x: 6, y: 2 },
};

let wasm: Uint8Array<ArrayBuffer>;
let ours: WitnessCalculator;
let foreign: WitnessCalculator;
beforeAll(async () => {
  ({ wasm } = await compileCircuit(writeProject({ "circuits/main.circom": SOURCE })));
  ours = new WitnessCalculator(new WebAssembly.Module(withFastRoutines(wasm)));
  const renamed = Buffer.from(wasm);
  renamed.write("other", renamed.lastIndexOf(CIRCUIT_INFO_SECTION));
  foreign = new WitnessCalculator(new WebAssembly.Module(renamed));
});

function failure(calculator: WitnessCalculator, input: unknown): any {
  try {
    calculator.calculate(input);
  } catch (error) {
    return error;
  }
  throw new Error("the input was accepted");
}

describe.each([
  ["our own wasm", () => ours],
  ["a wasm with no description", () => foreign],
])("with %s", (_name, calculator) => {
  it.each([0n, 2n ** 31n - 1n, 2n ** 31n, 2n ** 64n + 5n, r - 2n ** 31n, r - 1n])(
    "agrees with snarkjs at %s, and prints nothing",
    async (salt) => {
      const log = vi.spyOn(console, "log").mockImplementation(() => {});
      const witness = calculator().calculate({ ...good, salt });
      expect(log).not.toHaveBeenCalled();
      const file: any = { type: "mem" };
      await wtns.calculate({ ...good, salt, at: [6, 2] } as any, wasm, file);
      log.mockRestore();
      expect(witness).toHaveLength(32 * calculator().wires);
      expect(witness).toEqual(file.data.slice(-witness.length));
      expect(readElement(witness, 1)).toBe((salt * salt) % r);
    },
  );

  it.each([171, 171n, "171", "0171", "0xab", "0xAB", "0XAB", `0x${"ab".padStart(64, "0")}`])("reads %o", (salt) => {
    expect(readElement(calculator().calculate({ ...good, salt }), 1)).toBe(171n ** 2n);
  });

  it.each([
    [JSON.parse("9007199254740993"), "put it in quotes"],
    [r, "must be below r"],
    [String(r + 5n), "must be below r"],
    [-1, "negative"],
    [-1n, "negative"],
    ["-1", "negative"],
    ["", "empty string"],
    [true, "is a boolean"],
    [null, "is null"],
    [1.5, "not a whole number"],
    [Number.NaN, "not a whole number"],
    ...["1.0", " 1", "1\n", "1e3", "0x", "0b1", "1_000", "１"].map((text) => [text, "not a whole number"]),
    ["1".repeat(1e6), "longer than"],
  ])("refuses bad value %# by name", (salt, why) => {
    const error = failure(calculator(), { ...good, salt });
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({ signal: "salt", message: expect.stringMatching(`^salt .*${why}`) });
  });

  it("refuses misshapen, huge, deep and circular input with a short message", () => {
    const circular: unknown[] = [];
    circular.push(circular, circular);
    const manyNames = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`\x1b[2Jname${i}`, 1]));
    const inputs = [
      null,
      [],
      "salt",
      { ...good, cards: circular },
      { ...good, cards: new Array(2 ** 32 - 1) },
      { ...good, cards: new Array(2) },
      { ...good, grid: [[1, 2, 3], [4]] },
      { ...good, salt: {} },
      { ...good, at: { x: 1 } },
      { ...good, at: { x: 1, y: 1, z: 1 } },
      { ...good, ...manyNames },
      { ...good, ["x".repeat(1e6)]: 1 },
      { ...good, ...JSON.parse('{"__proto__": 1}') },
    ];
    for (const input of inputs) {
      const error = failure(calculator(), input);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^[ -~]{10,1200}$/);
    }
  });

  it("keeps nothing from one call for the next", () => {
    const before = calculator().calculate(good);
    for (let i = 0; i < 3; i++) {
      const first = failure(calculator(), { ...good, cards: [64, 1] }).message;
      expect(failure(calculator(), { ...good, at: { x: 1, y: 0 } }).message).toContain("divide by zero");
      expect(failure(calculator(), { ...good, cards: [64, 1] }).message).toBe(first);
    }
    expect(readElement(calculator().calculate({ ...good, salt: 999, cards: [1, 1] }), 2)).toBe(999n);
    expect(calculator().calculate(good)).toEqual(before);
  });
});

describe("messages", () => {
  const shapes = "{salt, cards[2], grid[2][2], at {x, y}}";
  const { salt, ...unsalted } = good;

  it.each([
    [{}, `The input lacks salt, cards[2], grid[2][2], at {x, y}; expected ${shapes}`],
    [{ ...unsalted, slat: salt }, `The input lacks salt and has the unknown signal "slat"; expected ${shapes}`],
    [
      { ...good, cards: [1, 2, 3] },
      "cards must be an array of 2 (the circuit declares cards[2]), but is an array of 3",
    ],
    [
      { ...good, grid: [[1, 2], 3] },
      "grid[1] must be an array of 2 (the circuit declares grid[2][2]), but is a number",
    ],
    [{ ...good, at: { x: 1 } }, "The input lacks at.y; expected {x, y}"],
  ])("names what is missing, unknown or misshapen in %j", (input, message) => {
    expect(failure(ours, input).message).toBe(message);
  });

  it.each([
    [
      {
        grid: [
          [987654321, 0],
          [0, 5],
        ],
      },
      "The input breaks a constraint at circuits/main.circom:14 `grid[0][0] * grid[1][1] === 4`",
    ],
    [
      { cards: [987654321, 0] },
      'The input breaks the rule "a card has six bits" at circomlib/circuits/bitify.circom:38 `lc1 === in`, ' +
        "called from circuits/main.circom:13 `_ <== Num2Bits(6)(cards[0])`",
    ],
    [
      { at: { x: 13, y: 1 } },
      "The input breaks a constraint at circuits/main.circom:4 `assert(x != 13)`, " +
        "called from circuits/main.circom:16 `signal share <-- notUnlucky(at.x) \\ at.y`",
    ],
  ])("gives the file, line and text of what %j breaks", (change, message) => {
    const error = failure(ours, { ...good, ...change });
    expect(error).toBeInstanceOf(RuleError);
    expect(error.message).toBe(message);
  });

  it("says what it can for a wasm with no description", () => {
    expect(failure(foreign, { ...unsalted, slat: salt }).message).toMatch(/"slat" and lacks 1 of the circuit's 9/);
    expect(failure(foreign, { ...good, cards: [1, 2, 3] }).message).toBe("cards must hold 2 values, but holds 3");
    expect(failure(foreign, { ...good, cards: [64, 0] }).message).toBe(
      "The input breaks a constraint at line 38 of Num2Bits, called from line 13 of Main",
    );
  });

  it("refuses a wasm that is no witness program", () => {
    const empty = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
    expect(() => new WitnessCalculator(empty)).toThrow("not a circom 2 witness program");
  });
});

// The fast routines against circom's own. Set SEED for other programs and values, and RUNS for more values.
import fc from "fast-check";
import { expect, it } from "vitest";
import { sampleHouseRandomInput } from "../../../games/house/chance.js";
import { sampleDealInput } from "../../../games/poker/deal.js";
import { Fr, readElement, readElements } from "../../../prover/groth16/bn254.js";
import { WitnessCalculator } from "../../../prover/witness/calculator.js";
import { withFastRoutines } from "../../../prover/witness/fast-program.js";
import { openSection, readSections, SECTION } from "../../../prover/witness/wasm-binary.js";
import { compileCached } from "../../../toolkit/build/compile-cached.js";
import { circuitPath, findProject } from "../../../toolkit/build/project.js";
import { compileCircuit, readCircuitSource } from "../../../toolkit/compile/circom.js";
import { PLAYER_INPUTS } from "../../circuits/samples.js";
import { writeProject } from "../../support/circom-project.js";
import { element, OPERATOR_TABLE, randomProgram, VARIABLES } from "./random-programs.js";

const numRuns = Number(process.env.RUNS ?? 250);
const compile = async (source: string) => (await compileCircuit(writeProject({ "main.circom": source }))).wasm;
const calculatorOf = (wasm: Uint8Array<ArrayBuffer>) => new WitnessCalculator(new WebAssembly.Module(wasm));
const [table, random] = await Promise.all([compile(OPERATOR_TABLE), compile(randomProgram(80))]);

/** Gives the fast program's witness, having held it to that of circom's. */
function comparing(wasm: Uint8Array<ArrayBuffer>) {
  const linked = withFastRoutines(wasm);
  expect(linked.length, "the routines are recognised").toBeGreaterThan(wasm.length);
  const [plain, fast] = [calculatorOf(wasm), calculatorOf(linked)];
  return (input: object) => {
    const [expected, witness] = [plain.calculate(input), fast.calculate(input)];
    // Only a mismatch pays for a readable comparison.
    if (Buffer.compare(witness, expected) !== 0) expect(readElements(witness)).toEqual(readElements(expected));
    return witness;
  };
}

it("gives what circom's routines give, for every operator and form of number", () => {
  const calculate = comparing(table);
  fc.assert(
    fc.property(element, element, (a, b) => {
      expect(readElement(calculate({ a, b }), 1)).toBe(b === 0n ? 0n : Fr.div(a, b));
    }),
    { numRuns },
  );
});

it("inverts numbers whose last step carries through whole words", () => {
  const fast = calculatorOf(withFastRoutines(table));
  // The inversion ends on 2^k / b, for a k near 360 that depends on b. Where the guess is right, two words are 0.
  for (let k = 345n; k < 375n; k++) {
    for (let low = 1n; low < 12n; low++) {
      const b = Fr.div(Fr.pow(2n, k), 2n ** 250n + low);
      expect(readElement(fast.calculate({ a: 1, b }), 1)).toBe(Fr.inv(b));
    }
  }
});

it("gives what circom's routines give, in a random program", () => {
  const calculate = comparing(random);
  const values = fc.array(element, { minLength: VARIABLES, maxLength: VARIABLES });
  fc.assert(
    fc.property(values, (start) => void calculate({ start })),
    { numRuns },
  );
});

it.each(Object.entries({ ...PLAYER_INPUTS, houseRandom: sampleHouseRandomInput(), pokerDeal: sampleDealInput() }))(
  "gives circom's witness of %s",
  async (name, input) => {
    const project = findProject();
    const { wasm } = await compileCached(name, readCircuitSource(circuitPath(project, name)), project);
    comparing(wasm)(input);
  },
);

it("leaves alone a program whose routines differ in one byte, and one that has none", () => {
  const edited = table.slice();
  const [, secondRoutine] = openSection(readSections(edited), SECTION.code).list((reader) => reader.block());
  secondRoutine![2]! ^= 1;
  const empty = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  for (const wasm of [edited, withFastRoutines(table), empty]) expect(withFastRoutines(wasm)).toBe(wasm);
});

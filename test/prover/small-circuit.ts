import { writeWtns } from "../../prover/groth16/wtns.js";
import { WitnessCalculator } from "../../prover/witness/calculator.js";
import { compileCircuit } from "../../toolkit/compile/circom.js";
import { makeDevelopmentKey } from "../../toolkit/keys/development-key.js";
import { writeProject } from "../support/circom-project.js";

/** Squares x over and over, beside a public bit. Some of its wires have bases at infinity. */
export const squaring = (steps: number, added = 1) => `pragma circom 2.1.0;
template Squaring() {
  signal input tag;
  signal input x;
  signal input unused;
  signal output y;
  signal chain[${steps} + 1];
  chain[0] <== x;
  for (var i = 0; i < ${steps}; i++) chain[i + 1] <== chain[i] * chain[i] + ${added};
  y <== chain[${steps}];
  tag * (tag - 1) === 0;
}
component main {public [tag]} = Squaring();`;

export async function keyFor(source: string) {
  const { r1cs, wasm } = await compileCircuit(writeProject({ "main.circom": source }));
  const calculator = new WitnessCalculator(await WebAssembly.compile(wasm));
  const witnessOf = (input: object) => calculator.calculate(input);
  return {
    r1cs,
    wasm,
    zkey: await makeDevelopmentKey(r1cs),
    witnessOf,
    wtnsOf: (input: object) => writeWtns(witnessOf(input)),
  };
}

import { wtns } from "snarkjs";
import { WitnessCalculator } from "../../prover/witness/calculator.js";
import { withFastRoutines } from "../../prover/witness/fast-program.js";
import { compileSample, GAME_SAMPLES, OTHER_SAMPLES } from "./samples.js";
import type { Figures } from "./suites.js";
import { comparison, race, timed } from "./timing.js";

/** V8 optimises a program only after it has done this much work. */
const WARM_UP_CONSTRAINTS = 50_000;

const calculatorOf = async (wasm: Uint8Array<ArrayBuffer>): Promise<WitnessCalculator> =>
  new WitnessCalculator(await WebAssembly.compile(wasm));

/**
 * Warm witness calculation, beside the same program with circom's own field routines, and beside snarkjs, which loads
 * the program for each witness.
 */
export default async function witness(): Promise<Figures> {
  const figures: Figures = {};
  const names = [...GAME_SAMPLES, ...OTHER_SAMPLES];
  const samples = await Promise.all(names.map(async (name) => ({ name, ...(await compileSample(name)) })));
  for (const { name, wasm, info, input } of samples) {
    const [ours, circom] = await Promise.all([calculatorOf(withFastRoutines(wasm)), calculatorOf(wasm)]);
    for (let done = 0; done < WARM_UP_CONSTRAINTS; done += info.constraints) {
      if (Buffer.compare(ours.calculate(input), circom.calculate(input)) !== 0) {
        throw new Error(`Our witness of ${name} is not circom's`);
      }
    }
    const contenders = {
      ours: timed(() => ours.calculate(input)),
      circom: timed(() => circom.calculate(input)),
      snarkjsWithLoading: timed(() => wtns.calculate(input as never, wasm as never, { type: "mem" } as never)),
    };
    figures[`${name}.constraints`] = info.constraints;
    Object.assign(figures, comparison(name, await race(contenders, info.constraints > 10_000 ? 1 : 3)));
  }
  return figures;
}

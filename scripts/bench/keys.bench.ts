import * as snarkjs from "snarkjs";
import { makeDevelopmentKey } from "../../toolkit/keys/development-key.js";
import { compileSample } from "./samples.js";
import type { Figures } from "./suites.js";
import { comparison, rounded, timed } from "./timing.js";

const { powersOfTau, zKey } = snarkjs;
// Its published types leave this export out.
const { curves } = snarkjs as unknown as { curves: { getCurveFromName(name: string): Promise<unknown> } };

const COMPARED = { name: "poseidon16", power: 12 };
const LARGER = ["poseidon33", "sha256x2", "poseidon270"];

/** The fewest steps in which snarkjs makes a key that is not plainly forgeable, all in memory. */
async function snarkjsKey(r1cs: Uint8Array, power: number): Promise<void> {
  const [empty, contributed, prepared, initial, key] = Array.from({ length: 5 }, () => ({ type: "mem" }));
  await powersOfTau.newAccumulator(await curves.getCurveFromName("bn128"), power, empty);
  await powersOfTau.contribute(empty, contributed, "benchmark", "entropy");
  await powersOfTau.preparePhase2(contributed, prepared);
  await zKey.newZKey(r1cs, prepared, initial);
  await zKey.contribute(initial, key, "benchmark", "entropy");
}

/** A development key from an r1cs. Each is made once, as in a build, so the first includes loading the kernel. */
export default async function keys(): Promise<Figures> {
  const { r1cs, info } = await compileSample(COMPARED.name);
  const times = {
    ours: await timed(() => makeDevelopmentKey(r1cs))(),
    snarkjs: await timed(() => snarkjsKey(r1cs, COMPARED.power))(),
  };
  const figures: Figures = { [`${COMPARED.name}.constraints`]: info.constraints, ...comparison(COMPARED.name, times) };
  for (const name of LARGER) {
    const sample = await compileSample(name);
    figures[`${name}.constraints`] = sample.info.constraints;
    figures[`${name}.ms`] = rounded(await timed(() => makeDevelopmentKey(sample.r1cs))());
  }
  return figures;
}

import { readFile } from "node:fs/promises";
import { noOutsideData, outsideData } from "../outside-data.js";
import { rapidsnarkMethod } from "./rapidsnark.js";
import { GAME_SAMPLES, loadSample } from "./samples.js";
import { proveSideBySide } from "./side-by-side.js";
import type { Figures } from "./suites.js";

const ROUNDS = 7;

/** Warm proving of the game circuits, and of the key in rapidsnark's own tests. */
export default async function prover(): Promise<Figures> {
  const figures: Figures = { rapidsnark: rapidsnarkMethod };
  for (const name of GAME_SAMPLES) {
    const sample = await loadSample(name);
    figures[`${name}.constraints`] = sample.info.constraints;
    Object.assign(figures, await proveSideBySide(name, sample, ROUNDS));
  }
  if (noOutsideData) return { ...figures, outsideKey: "not measured: set SHEEPSKIN_TEST_DATA" };
  const zkey = await readFile(outsideData("rapidsnark/circuit_final.zkey"));
  const wtns = await readFile(outsideData("rapidsnark/witness.wtns"));
  return { ...figures, ...(await proveSideBySide("outsideKey", { zkey, wtns }, ROUNDS)) };
}

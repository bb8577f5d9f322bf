import { groth16 } from "snarkjs";
import { SheepskinError } from "../../prover/errors.js";
import { loadProver } from "../../prover/index.js";
import { loadSample } from "./samples.js";
import type { Figures } from "./suites.js";
import { type Contender, comparison, race, timed } from "./timing.js";

const ROUNDS = 15;

const accepting = (verify: () => Promise<boolean>): Contender =>
  timed(async () => {
    if (!(await verify())) throw new SheepskinError("invalid_proof", "A timed proof does not verify");
  });

/** Warm verifying. Its cost depends on the count of public signals alone. */
export default async function verify(): Promise<Figures> {
  const figures: Figures = {};
  for (const name of ["rpsCommit", "pokerDeal"]) {
    const { zkey, wtns } = await loadSample(name);
    const prover = await loadProver({ zkey });
    const { proof, publicSignals } = await prover.proveWitness(wtns);
    const contenders = {
      ours: accepting(() => prover.verify(proof, publicSignals)),
      snarkjs: accepting(() => groth16.verify(prover.verificationKey, publicSignals, proof)),
    };
    figures[`${name}.publicSignals`] = publicSignals.length;
    Object.assign(figures, comparison(name, await race(contenders, ROUNDS)));
    await prover.close();
  }
  return figures;
}

import { groth16 } from "snarkjs";
import { SheepskinError } from "../../prover/errors.js";
import { loadProver, type ProofResult } from "../../prover/index.js";
import { startRapidsnark } from "./rapidsnark.js";
import { inScratchFolder } from "./samples.js";
import type { Figures } from "./suites.js";
import { comparison, race, rounded, timed } from "./timing.js";

export interface Statement {
  zkey: Uint8Array;
  wtns: Uint8Array;
}

/** Warm proving from a witness, with every prover on all cores. snarkjs then verifies each of our timed proofs. */
export function proveSideBySide(name: string, { zkey, wtns }: Statement, rounds: number): Promise<Figures> {
  return inScratchFolder(async (folder) => {
    const prover = await loadProver({ zkey });
    const rapidsnark = await startRapidsnark(folder, zkey, wtns);
    try {
      const tablesMs = await timed(() => prover.warm())();
      const results: ProofResult[] = [];
      const medians = await race(
        {
          ours: timed(async () => results.push(await prover.proveWitness(wtns))),
          snarkjs: timed(() => groth16.prove(zkey, wtns)),
          ...(rapidsnark && { rapidsnark: rapidsnark.prove }),
        },
        rounds,
      );
      for (const { proof, publicSignals } of results) {
        if (!(await groth16.verify(prover.verificationKey, publicSignals, proof))) {
          throw new SheepskinError("invalid_proof", `A timed proof of ${name} does not verify`);
        }
      }
      return { ...comparison(name, medians), [`${name}.tablesMs`]: rounded(tablesMs) };
    } finally {
      rapidsnark?.stop();
      await prover.close();
    }
  });
}

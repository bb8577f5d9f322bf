import { expect } from "vitest";
import { createPool, type Prover } from "../../prover/index.js";
import { packagePath } from "../../prover/package-path.js";
import { buildCircuit } from "../../toolkit/build/build-circuit.js";
import { findProject } from "../../toolkit/build/project.js";
import { verifiesWithSnarkjs } from "./snarkjs.js";

/** A bundled circuit's artifacts: the ones whose verifier `chain.deployVerifier` and `chain.deployPlan` deploy. */
export const builtCircuit = (name: string) => buildCircuit(findProject(packagePath()), name);

// A test makes too few proofs to win back what tables cost.
const pool = createPool({ threads: 1, tableBudgetBytes: 0 });
const loaded = new Map<string, Promise<Prover>>();

/** A bundled circuit's prover, loaded once. It needs no closing. */
export function proverFor(name: string) {
  const prover = loaded.get(name) ?? builtCircuit(name).then(({ zkey, wasm }) => pool.load({ zkey, wasm }));
  loaded.set(name, prover);
  return prover;
}

/** What a game client takes as `provers`. Each proof is also held against snarkjs. */
export const provers = (name: string) => ({
  async prove(input: object) {
    const prover = await proverFor(name);
    const result = await prover.prove(input);
    expect(await verifiesWithSnarkjs(prover.verificationKey, result), `snarkjs accepts the ${name} proof`).toBe(true);
    return result;
  },
});

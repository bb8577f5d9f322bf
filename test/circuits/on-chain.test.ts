import { expect, it } from "vitest";
import { SCALAR_MODULUS as r } from "../../prover/groth16/bn254.js";
import { loadCircuit } from "../../toolkit/testing/index.js";
import { builtCircuit } from "../support/provers.js";
import { verifiesWithSnarkjs } from "../support/snarkjs.js";
import { PLAYER_INPUTS } from "./samples.js";

it.each(Object.entries(PLAYER_INPUTS))(
  "%s verifies on chain, but not with any public signal changed or raised by r",
  async (name, input) => {
    const circuit = await loadCircuit(name);
    const { proof, publicSignals } = await circuit.prove(input);
    expect(await verifiesWithSnarkjs((await builtCircuit(name)).verificationKey, { proof, publicSignals })).toBe(true);
    expect(await circuit.verifyOnEvm({ proof, publicSignals })).toBe(true);

    expect(publicSignals.length).toBeLessThanOrEqual(6);
    for (const [index, signal] of circuit.info.publicSignals.entries()) {
      for (const step of [1n, r]) {
        const changed = publicSignals.with(index, String(BigInt(publicSignals[index]!) + step));
        expect(await circuit.verifyOnEvm({ proof, publicSignals: changed }), `${signal} + ${step}`).toBe(false);
      }
    }
  },
);

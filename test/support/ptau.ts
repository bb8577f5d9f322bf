import { createHash } from "node:crypto";
import { snarkjs } from "./snarkjs.js";

export const b2sum = (bytes: Uint8Array) => createHash("blake2b512").update(bytes).digest("hex");

type Step = "secret" | "beacon" | "prepare";

/** Real powers of tau, small enough to make on the spot. */
export async function makePtau(power: number, steps: Step[] = ["secret", "prepare"]) {
  const { powersOfTau, curves } = snarkjs as any;
  let file: any = { type: "mem" };
  await powersOfTau.newAccumulator(await curves.getCurveFromName("bn128"), power, file);
  for (const step of steps) {
    const next = { type: "mem" };
    if (step === "secret") await powersOfTau.contribute(file, next, "test", "entropy");
    if (step === "beacon") await powersOfTau.beacon(file, next, "test", "0102", 10);
    if (step === "prepare") await powersOfTau.preparePhase2(file, next);
    file = next;
  }
  const bytes = Buffer.from(file.data);
  return { bytes, hash: b2sum(bytes) };
}

/** A circuit with exactly this many constraints and public signals, for the input `{ x }`. */
export const squaringCircuit = (constraints: number, outputs = 1) => `pragma circom 2.2.0;
template Squares() {
    signal input x;
    signal output out[${outputs}];
    signal powers[${constraints - outputs + 1}];
    powers[0] <== x;
    for (var i = 0; i < ${constraints - outputs}; i++) powers[i + 1] <== powers[i] * powers[i];
    for (var i = 0; i < ${outputs}; i++) out[i] <== powers[${constraints - outputs}] * (x + i);
}
component main = Squares();
`;

import type { VerificationKey } from "./groth16/proof.js";
import type { Verifier } from "./groth16/verify.js";

export type { Verifier };

/** Verifies on the calling thread. The pairing library is imported only here, so that provers start without it. */
export async function loadVerifier(verificationKey: VerificationKey): Promise<Verifier> {
  return (await import("./groth16/verify.js")).prepareVerifier(verificationKey);
}

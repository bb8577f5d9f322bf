import * as snarkjs from "snarkjs";

/** snarkjs's own curve would start a thread for each core, and keep the process alive. */
const curve = await (snarkjs as any).curves.getCurveFromName("bn128", { singleThread: true });
(globalThis as any).curve_bn128 = curve;

/** The reference verifier. */
export const verifiesWithSnarkjs = (verificationKey: object, { proof, publicSignals }: any): Promise<boolean> =>
  snarkjs.groth16.verify(verificationKey, publicSignals, proof);

export { snarkjs };

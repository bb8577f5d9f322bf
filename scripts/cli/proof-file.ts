import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../prover/errors.js";
import { type ProofResult, toCalldata, type VerificationKey } from "../../prover/groth16/proof.js";
import { loadVerifier } from "../../prover/load-verifier.js";
import { type CircuitInfo, namePublicSignals } from "../../prover/witness/circuit-info.js";
import { readJsonFile } from "./read-file.js";

export interface ProofFile extends ProofResult {
  signals?: unknown;
  calldata?: unknown;
}

/** A proof answer, or snarkjs's pair of files. Their contents are the verifier's to check. */
export async function readProofFile(proofPath: string, publicPath?: string): Promise<ProofFile> {
  const file = Object(await readJsonFile(proofPath));
  if (publicPath) return { proof: file.proof ?? file, publicSignals: (await readJsonFile(publicPath)) as string[] };
  if (file.proof && file.publicSignals) return file;
  throw new InputError(
    file.pi_a
      ? `${proofPath} has no public signals. Name snarkjs's public.json after it.`
      : `${proofPath} must have "proof" and "publicSignals", as \`sheepskin prove\` prints them`,
  );
}

/** Why the file is not a valid proof, or undefined if it is one. */
export async function judgeProofFile(
  file: ProofFile,
  verificationKey: unknown,
  shapes?: Pick<CircuitInfo, "inputs" | "outputs">,
): Promise<string | undefined> {
  const verifier = await loadVerifier(verificationKey as VerificationKey);
  if (!verifier.verify(file.proof, file.publicSignals)) {
    return "the proof does not hold for these public signals and this key";
  }
  // Whoever reads the file goes by these copies, so "valid" has to cover them.
  if (file.calldata && !sameNumbers(file.calldata, toCalldata(file))) return "its calldata is not that of its proof";
  if (file.signals && shapes && !sameNumbers(file.signals, namePublicSignals(shapes, file.publicSignals))) {
    return "its named signals are not its public signals";
  }
  return undefined;
}

function sameNumbers(a: unknown, b: unknown): boolean {
  const asNumber = (_: string, value: unknown): unknown =>
    typeof value !== "object" && /^(\d+|0x[\da-f]+)$/i.test(String(value)) ? BigInt(value as string) : value;
  return isDeepStrictEqual(JSON.parse(JSON.stringify(a), asNumber), JSON.parse(JSON.stringify(b), asNumber));
}

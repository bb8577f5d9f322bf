import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import ejs from "ejs";
import type { KeyKind } from "../../prover/artifacts/manifest.js";
import { verifierName } from "../../prover/deployment/plan.js";
import type { VerificationKey } from "../../prover/groth16/proof.js";

// snarkjs exports neither its template nor a way to fill it that does not start its curve's threads.
const TEMPLATE = join(
  dirname(createRequire(import.meta.url).resolve("snarkjs")),
  "../templates/verifier_groth16.sol.ejs",
);

export const DEVELOPMENT_NOTICE = "DEVELOPMENT KEY: whoever made it could forge proofs.";

const NOTICES: Record<KeyKind, string> = {
  development: `${DEVELOPMENT_NOTICE} It must not guard anything of value.`,
  ceremony: "Its key comes from a ceremony.",
};

/** snarkjs's Solidity verifier, named after the circuit. */
export function verifierSource(circuit: string, key: VerificationKey, keyKind: KeyKind): string {
  const heading = `/// Checks proofs of the circuit ${circuit}.\n/// ${NOTICES[keyKind]}\ncontract ${verifierName(circuit)}`;
  return ejs.render(readFileSync(TEMPLATE, "utf8"), key).replace("contract Groth16Verifier", heading);
}

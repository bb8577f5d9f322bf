import { poseidon3 } from "poseidon-lite/poseidon3";
import { randomScalar } from "../../prover/groth16/bn254.js";
import { type FieldElement, parseFieldElement } from "../../prover/witness/field-element.js";

/** What goes into a commitment beside its value. */
export interface CommitRequest {
  /** The contract derives it, so that a commitment holds for one player in one game. */
  context: FieldElement;
  /** Leave it out to get a fresh random one. */
  salt?: FieldElement | undefined;
}

export interface Commitment {
  commitment: bigint;
  /** Store it before using the commitment: nothing opens without it. */
  salt: bigint;
}

/** Poseidon(context, value, salt), the same in Circom and Solidity. Refuses r or more, which would hash as less. */
export function commit(context: FieldElement, value: FieldElement, salt: FieldElement): bigint {
  return poseidon3([
    parseFieldElement(context, "context"),
    parseFieldElement(value, "value"),
    parseFieldElement(salt, "salt"),
  ]);
}

/** Checks a request's context and salt, and draws the salt if it has none. */
export function readOpening({ context, salt = randomScalar() }: CommitRequest): { context: bigint; salt: bigint } {
  return { context: parseFieldElement(context, "context"), salt: parseFieldElement(salt, "salt") };
}

// Reads snarkjs's JSON for proofs and verification keys, which comes from outside and may have any shape.
import { ArtifactError, InputError } from "../errors.js";
import { describeKind, parseWholeNumber } from "../witness/field-element.js";

/** Affine coordinates, each G2 one as its real and then its imaginary part. Undefined is the point at infinity. */
export type PointCoordinates = bigint[] | undefined;

function readList(value: unknown, name: string, length?: number): unknown[] {
  if (Array.isArray(value) && value.length === (length ?? value.length)) return Array.from(value);
  const expected = length === undefined ? "an array" : `an array of ${length}`;
  throw new InputError(`${name} must be ${expected}, but is ${describeKind(value)}`, { signal: name });
}

function readNumbers(value: unknown, name: string, length?: number): bigint[] {
  return readList(value, name, length).map((item, index) => parseWholeNumber(item, `${name}[${index}]`));
}

function toAffine(name: string, xy: bigint[], z: bigint[]): PointCoordinates {
  if (z.every((part) => part === 0n)) return undefined;
  if (z.every((part, index) => part === (index === 0 ? 1n : 0n))) return xy;
  throw new InputError(`${name} must be an affine point, whose third coordinate is 1`, { signal: name });
}

function readG1(value: unknown, name: string): PointCoordinates {
  const numbers = readNumbers(value, name, 3);
  return toAffine(name, numbers.slice(0, 2), numbers.slice(2));
}

function readG2(value: unknown, name: string): PointCoordinates {
  const numbers = readList(value, name, 3).flatMap((pair, index) => readNumbers(pair, `${name}[${index}]`, 2));
  return toAffine(name, numbers.slice(0, 4), numbers.slice(4));
}

/** rapidsnark leaves out `curve`, so a missing label is no fault. */
function readGroth16Object(value: unknown, name: string): Record<string, unknown> {
  if (describeKind(value) !== "an object")
    throw new InputError(`${name} must be an object, but is ${describeKind(value)}`);
  const { protocol = "groth16", curve = "bn128" } = value as Record<string, unknown>;
  if (protocol !== "groth16") throw new InputError(`${name} is for another protocol; only Groth16 is supported`);
  if (curve !== "bn128" && curve !== "bn254") {
    throw new InputError(`${name} is for another curve; only BN254 (bn128) is supported`);
  }
  return value as Record<string, unknown>;
}

export function readProof(value: unknown): Record<"a" | "b" | "c", PointCoordinates> {
  const proof = readGroth16Object(value, "proof");
  return { a: readG1(proof.pi_a, "pi_a"), b: readG2(proof.pi_b, "pi_b"), c: readG1(proof.pi_c, "pi_c") };
}

export function readPublicSignals(value: unknown): bigint[] {
  return readNumbers(value, "publicSignals");
}

export interface KeyPoints extends Record<"alpha" | "beta" | "gamma" | "delta", PointCoordinates> {
  ic: PointCoordinates[];
}

export function readVerificationKeyJson(value: unknown): KeyPoints {
  try {
    const key = readGroth16Object(value, "it");
    return {
      alpha: readG1(key.vk_alpha_1, "vk_alpha_1"),
      beta: readG2(key.vk_beta_2, "vk_beta_2"),
      gamma: readG2(key.vk_gamma_2, "vk_gamma_2"),
      delta: readG2(key.vk_delta_2, "vk_delta_2"),
      ic: readList(key.IC, "IC", Number(parseWholeNumber(key.nPublic, "nPublic")) + 1).map((point, index) =>
        readG1(point, `IC[${index}]`),
      ),
    };
  } catch (cause) {
    throw new ArtifactError(`The verification key cannot be used: ${(cause as Error).message}`, { cause });
  }
}

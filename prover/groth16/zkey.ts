// snarkjs's Groth16 proving key. A point is x then y, each times 2^256, and all zeros is the point at infinity.
import { equalBytes } from "@noble/curves/utils.js";
import { ArtifactError } from "../errors.js";
import { ZKEY_RADIX } from "../kernel/limbs.js";
import { fieldDescription, openBinFile, u32Bytes, writeBinFile } from "./binfile.js";
import { BASE_MODULUS, ELEMENT_BYTES, Fq, readElements, SCALAR_MODULUS } from "./bn254.js";
import { g1Json, g2Json, type VerificationKey } from "./proof.js";

export const G1_BYTES = 2 * ELEMENT_BYTES;
export const G2_BYTES = 4 * ELEMENT_BYTES;
/** The matrix (0 for A, 1 for B), the row and the wire as u32, then the value times 2^512. */
export const COEFFICIENT_BYTES = 12 + ELEMENT_BYTES;

const GROTH16 = 1;
/** The quotient is evaluated on roots of unity of twice the domain's order, and Fr has none past 2^28. */
const MAX_DOMAIN_SIZE = 2 ** 27;

/** The byte fields are views of the file. */
export interface Zkey {
  wires: number;
  publicCount: number;
  domainSize: number;
  alpha1: Uint8Array;
  beta1: Uint8Array;
  beta2: Uint8Array;
  gamma2: Uint8Array;
  delta1: Uint8Array;
  delta2: Uint8Array;
  /** A point for the constant wire and for each public signal. */
  ic: Uint8Array;
  coefficients: Uint8Array;
  /** A point for each wire. */
  a: Uint8Array;
  b1: Uint8Array;
  b2: Uint8Array;
  /** A point for each private wire. */
  c: Uint8Array;
  /** A point for each row of the domain. */
  h: Uint8Array;
}

export function readZkey(bytes: Uint8Array): Zkey {
  const section = openBinFile("zkey", bytes);
  if (section(1).u32() !== GROTH16) throw new ArtifactError("The zkey is not a Groth16 key");
  const header = section(2);
  header.expectField(BASE_MODULUS);
  header.expectField(SCALAR_MODULUS);
  const [wires, publicCount, domainSize] = [header.u32(), header.u32(), header.u32()];
  if (publicCount >= wires) throw header.damaged(`it has ${publicCount} public signals but ${wires} wires`);
  if (!Number.isInteger(Math.log2(domainSize)) || domainSize < 2 || domainSize > MAX_DOMAIN_SIZE) {
    throw header.damaged(`its domain size, ${domainSize}, is not a power of two from 2 to 2^27`);
  }
  const coefficients = section(4);
  return {
    wires,
    publicCount,
    domainSize,
    alpha1: header.bytes(G1_BYTES),
    beta1: header.bytes(G1_BYTES),
    beta2: header.bytes(G2_BYTES),
    gamma2: header.bytes(G2_BYTES),
    delta1: header.bytes(G1_BYTES),
    delta2: header.bytes(G2_BYTES),
    ic: section(3).rest((publicCount + 1) * G1_BYTES),
    coefficients: coefficients.rest(coefficients.u32() * COEFFICIENT_BYTES),
    a: section(5).rest(wires * G1_BYTES),
    b1: section(6).rest(wires * G1_BYTES),
    b2: section(7).rest(wires * G2_BYTES),
    c: section(8).rest((wires - publicCount - 1) * G1_BYTES),
    h: section(9).rest(domainSize * G1_BYTES),
  };
}

/** The key has no transcript: its last section is an empty circuit hash and no contributions. */
export function writeZkey(key: Zkey): Uint8Array {
  const header = [
    ...fieldDescription(BASE_MODULUS),
    ...fieldDescription(SCALAR_MODULUS),
    u32Bytes(key.wires, key.publicCount, key.domainSize),
    ...[key.alpha1, key.beta1, key.beta2, key.gamma2, key.delta1, key.delta2],
  ];
  return writeBinFile("zkey", [
    [u32Bytes(GROTH16)],
    header,
    [key.ic],
    [u32Bytes(key.coefficients.length / COEFFICIENT_BYTES), key.coefficients],
    ...[key.a, key.b1, key.b2, key.c, key.h].map((points) => [points]),
    [new Uint8Array(64), u32Bytes(0)],
  ]);
}

export function isInfinity(point: Uint8Array): boolean {
  return point.every((byte) => byte === 0);
}

const FROM_ZKEY = Fq.inv(ZKEY_RADIX);

export function coordinates(point: Uint8Array): bigint[] | undefined {
  return isInfinity(point) ? undefined : readElements(point).map((value) => Fq.mul(value, FROM_ZKEY));
}

/** With gamma equal to delta, anyone can forge a proof of anything. */
export function noContributionError(): ArtifactError {
  return new ArtifactError(
    "The key has had no phase-2 contribution (its gamma equals its delta), so anyone could forge proofs for it",
  );
}

export function readVerificationKey(zkey: Uint8Array): VerificationKey {
  const key = readZkey(zkey);
  if (equalBytes(key.gamma2, key.delta2)) throw noContributionError();
  return {
    protocol: "groth16",
    curve: "bn128",
    nPublic: key.publicCount,
    vk_alpha_1: g1Json(coordinates(key.alpha1)),
    vk_beta_2: g2Json(coordinates(key.beta2)),
    vk_gamma_2: g2Json(coordinates(key.gamma2)),
    vk_delta_2: g2Json(coordinates(key.delta2)),
    IC: Array.from({ length: key.publicCount + 1 }, (_, index) =>
      g1Json(coordinates(key.ic.subarray(index * G1_BYTES, (index + 1) * G1_BYTES))),
    ),
  };
}

import { Field } from "@noble/curves/abstract/modular.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

/** r: the order of the curve's groups. Signals live in [0, r). */
export const SCALAR_MODULUS = 21888242871839275222246405745257275088548364400416034343698204186575808495617n;
/** q: the field of the curve's coordinates. */
export const BASE_MODULUS = 21888242871839275222246405745257275088696311157297823662689037894645226208583n;

export const Fr = Field(SCALAR_MODULUS);
export const Fq = Field(BASE_MODULUS);

/** A root of unity whose order is a power of two up to 2^28. snarkjs derives its roots from 5, so keys do too. */
export function rootOfUnity(order: number): bigint {
  return Fr.pow(5n, (SCALAR_MODULUS - 1n) / BigInt(order));
}

/** Keys and witnesses store every number in this many little-endian bytes. */
export const ELEMENT_BYTES = 32;

export function readElement(bytes: Uint8Array, index = 0): bigint {
  const start = index * ELEMENT_BYTES;
  return BigInt(`0x${bytesToHex(bytes.subarray(start, start + ELEMENT_BYTES).toReversed())}`);
}

export function readElements(bytes: Uint8Array): bigint[] {
  return Array.from({ length: bytes.length / ELEMENT_BYTES }, (_, index) => readElement(bytes, index));
}

export function elementBytes(value: bigint): Uint8Array {
  return hexToBytes(value.toString(16).padStart(2 * ELEMENT_BYTES, "0")).reverse();
}

/** A non-zero scalar from the system's random source. Reducing 512 bits leaves a bias below 2^-256. */
export function randomScalar(): bigint {
  return 1n + (BigInt(`0x${bytesToHex(crypto.getRandomValues(new Uint8Array(64)))}`) % (SCALAR_MODULUS - 1n));
}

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

export function elementAt(view: DataView, start: number): bigint {
  // Most wires and coefficients of a large circuit are small, and each bigint step allocates.
  let top = start + ELEMENT_BYTES - 8;
  while (top > start && (view.getInt32(top) | view.getInt32(top + 4)) === 0) top -= 8;
  let value = view.getBigUint64(top, true);
  for (let at = top - 8; at >= start; at -= 8) value = (value << 64n) | view.getBigUint64(at, true);
  return value;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function readElement(bytes: Uint8Array, index = 0): bigint {
  return elementAt(viewOf(bytes), index * ELEMENT_BYTES);
}

export function readElements(bytes: Uint8Array): bigint[] {
  const view = viewOf(bytes);
  const values: bigint[] = [];
  for (let start = 0; start < bytes.length; start += ELEMENT_BYTES) values.push(elementAt(view, start));
  return values;
}

export function elementBytes(value: bigint): Uint8Array {
  return hexToBytes(value.toString(16).padStart(2 * ELEMENT_BYTES, "0")).reverse();
}

/** A non-zero scalar from the system's random source. Reducing 512 bits leaves a bias below 2^-256. */
export function randomScalar(): bigint {
  return 1n + (BigInt(`0x${bytesToHex(crypto.getRandomValues(new Uint8Array(64)))}`) % (SCALAR_MODULUS - 1n));
}

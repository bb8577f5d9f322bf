// Scalars as the MSM reads them: a sign and a magnitude of at most r/2, so that -1 is as cheap as 1.
import { FR_MODULUS_BYTES } from "../../../generated/assembly/fields";
import { PACKED } from "./lanes";

/** Twice the magnitude in 36 bytes, then its length in bits as a u16, then a u16 that is 1 for a negative. */
export const SCALAR: usize = 40;
/** Bits that the windows must cover: 253 of magnitude, and one for the last carry. */
export const SCALAR_BITS: usize = 254;

export function bitLength(scalar: usize): usize {
  return load<u16>(scalar, 36);
}

export function isNegative(scalar: usize): bool {
  return load<u16>(scalar, 38) !== 0;
}

/** Prepares one scalar from 32 bytes. Returns false if they hold r or more. */
export function prepareScalar(scalar: usize, packed: usize): bool {
  let borrow: i64 = 0;
  let any: u32 = 0;
  for (let offset: usize = 0; offset < PACKED; offset += 4) {
    borrow = (borrow >> 32) + i64(load<u32>(FR_MODULUS_BYTES + offset)) - i64(load<u32>(packed + offset));
    store<u32>(scalar + offset, u32(borrow));
    any |= u32(borrow);
  }
  const negative = load<u64>(scalar, 24) < load<u64>(packed, 24);
  const magnitude = negative ? scalar : packed;
  let below: u64 = 0;
  let bits: usize = 0;
  for (let offset: usize = 0; offset < PACKED; offset += 8) {
    const word = load<u64>(magnitude + offset);
    if (word) bits = 8 * offset + 64 - usize(clz(word));
    store<u64>(scalar + offset, (word << 1) | (below >> 63));
    below = word;
  }
  store<u32>(scalar, 0, 32);
  store<u16>(scalar, bits, 36);
  store<u16>(scalar, negative, 38);
  return borrow >= 0 && any !== 0;
}

/** Returns the index of the first value that is r or more, or -1. */
export function prepareScalars(scalars: usize, packed: usize, count: usize): i32 {
  for (let i: usize = 0; i < count; i++) {
    if (!prepareScalar(scalars + i * SCALAR, packed + i * PACKED)) return i32(i);
  }
  return -1;
}

/**
 * Booth's signed digit, in [-2^(bits-1), 2^(bits-1)], of the window that starts at `position`. It depends only on the
 * window and the bit below it, which is why numbers are stored doubled. Two's complement works as well.
 */
export function digitAt(doubled: usize, position: usize, bits: usize): i32 {
  const unused = i32(31 - bits);
  const window = (load<i32>(doubled + (position >> 3)) << (unused - i32(position & 7))) >> unused;
  return (window + 1) >> 1;
}

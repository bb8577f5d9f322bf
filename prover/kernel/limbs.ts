/** A field element is nine signed limbs of 29 bits, least significant first. */
export const LIMBS = 9;
export const LIMB_BITS = 29;
/** The Montgomery radix: the kernel holds x as x·R, and a product divides by R. */
export const RADIX = 1n << BigInt(LIMBS * LIMB_BITS);
/** The Montgomery radix of the points in a zkey. Its coefficients carry the square of this. */
export const ZKEY_RADIX = 1n << 256n;

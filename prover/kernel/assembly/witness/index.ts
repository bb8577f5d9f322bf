// Replacements for the field routines of circom's witness programs, which prover/witness/fast-program.ts links in by name.
//
// Most of a witness is loop counters, bits and machine words, yet circom's routines take any value that has once met a
// long one through 256-bit arithmetic from then on. These do such values in 64 bits, and leave the rest to circom.
// They run in the program's memory, so they may have no globals and no data of their own.
import * as circom from "./circom";
import { ELEMENT_BYTES, Element, LARGE } from "./element";

export { Fr_int_inverseMod } from "./inverse";

export function Fr_copy(out: Element, a: Element): void {
  out.copy(a);
}

export function Fr_toInt(a: Element): i32 {
  const x = a.small;
  return x === LARGE ? circom.Fr_toInt(a) : i32(x);
}

export function Fr_add(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if (x !== LARGE && y !== LARGE && out.setSmall(x + y)) return;
  if (x === 0) out.copy(b);
  else if (y === 0) out.copy(a);
  else circom.Fr_add(out, a, b);
}

export function Fr_sub(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if (x === LARGE || y === LARGE || !out.setSmall(x - y)) circom.Fr_sub(out, a, b);
}

export function Fr_mul(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  // LARGE has no leading zeros, so it passes only beside 0.
  if ((clz(abs(x)) + clz(abs(y)) > 64 || x === 0 || y === 0) && out.setSmall(x * y)) return;
  if (x === 1) out.copy(b);
  else if (y === 1) out.copy(a);
  else circom.Fr_mul(out, a, b);
}

/** circom squares 256 times even for `2 ** i`. */
export function Fr_pow(out: Element, a: Element, b: Element): void {
  const y = b.small;
  if (y < 0) {
    circom.Fr_pow(out, a, b);
    return;
  }
  const power = changetype<Element>(circom.SCRATCH);
  const square = changetype<Element>(circom.SCRATCH + ELEMENT_BYTES);
  power.setSmall(1);
  for (let bit = 63 - clz(y); bit >= 0; bit--) {
    Fr_mul(square, power, power);
    if ((y >> bit) & 1) Fr_mul(power, square, a);
    else power.copy(square);
  }
  out.copy(power);
}

export function Fr_idiv(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if (x >= 0 && y > 0) out.setSmall(x / y);
  else circom.Fr_idiv(out, a, b);
}

export function Fr_mod(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if (x >= 0 && y > 0) out.setSmall(x % y);
  else circom.Fr_mod(out, a, b);
}

export function Fr_shl(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if ((x | y) >= 0 && y < clz(x)) out.setSmall(x << y);
  else circom.Fr_shl(out, a, b);
}

export function Fr_shr(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if ((x | y) >= 0) out.setSmall(x >> min<i64>(y, 63));
  else circom.Fr_shr(out, a, b);
}

export function Fr_band(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if ((x | y) >= 0) {
    out.setSmall(x & y);
  } else if (y >= 0 && a.isLong) {
    circom.Fr_toNormal(a);
    out.setSmall(i64(a.words.w0) & y);
  } else {
    circom.Fr_band(out, a, b);
  }
}

export function Fr_bor(out: Element, a: Element, b: Element): void {
  const either = a.small | b.small;
  if (either >= 0) out.setSmall(either);
  else circom.Fr_bor(out, a, b);
}

export function Fr_bxor(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if ((x | y) >= 0) out.setSmall(x ^ y);
  else circom.Fr_bxor(out, a, b);
}

export function Fr_eq(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if (x !== LARGE && y !== LARGE) out.setSmall(i64(x === y));
  else circom.Fr_eq(out, a, b);
}

export function Fr_lt(out: Element, a: Element, b: Element): void {
  const x = a.small;
  const y = b.small;
  if (x !== LARGE && y !== LARGE) out.setSmall(i64(x < y));
  else circom.Fr_lt(out, a, b);
}

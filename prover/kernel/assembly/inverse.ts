// Inversion in Fq by Bernstein and Yang's divsteps: a binary GCD of (f, g) = (q, x) that takes 29 steps on the low
// limbs alone, then applies them to the whole numbers as one matrix. The same matrix keeps f = d·x and g = e·x mod q,
// so when g reaches 0, f is ±1 and ±d is the inverse.
import { FQ_MODULUS, fqMul, RADIX_CUBED, ZERO } from "../../../generated/assembly/fields";
import { copyLane, LIMB_BITS, LIMB_MASK, LIMBS, limbAt, PAIR, pairSub, swapLanes } from "./lanes";
import { releaseFrom, reserve, reserveZeroed } from "./scratch";

/** -1/x mod 2^6, for odd x. */
function negatedInverse6(x: i32): i32 {
  return x * (x * x - 2);
}

/** Lanes (x, y) become (ux + vy, sx + ty) / 2^29, after adding the multiples of q that make the division exact. */
function transform(pair: usize, u: i64, v: i64, s: i64, t: i64, mu: i64): void {
  let x = i64(load<i32>(pair));
  let y = i64(load<i32>(pair, 4));
  const xDigit = ((u * x + v * y) * mu) & LIMB_MASK;
  const yDigit = ((s * x + t * y) * mu) & LIMB_MASK;
  let xSum: i64 = 0;
  let ySum: i64 = 0;
  for (let limb: usize = 0; limb < LIMBS; limb++) {
    const modulus = i64(load<i32>(limbAt(FQ_MODULUS, limb)));
    x = load<i32>(limbAt(pair, limb));
    y = load<i32>(limbAt(pair, limb), 4);
    xSum = (xSum >> LIMB_BITS) + u * x + v * y + xDigit * modulus;
    ySum = (ySum >> LIMB_BITS) + s * x + t * y + yDigit * modulus;
    if (limb === 0) continue;
    store<i32>(limbAt(pair, limb - 1), i32(xSum) & LIMB_MASK);
    store<i32>(limbAt(pair, limb - 1), i32(ySum) & LIMB_MASK, 4);
  }
  store<i32>(limbAt(pair, LIMBS - 1), i32(xSum >> LIMB_BITS));
  store<i32>(limbAt(pair, LIMBS - 1), i32(ySum >> LIMB_BITS), 4);
}

/** For a product in Fq, which is smaller than q in size and has its carries done, this is the whole zero test. */
export function hasZeroLimbs(lane: usize): bool {
  let bits = 0;
  for (let limb: usize = 0; limb < LIMBS; limb++) bits |= load<i32>(limbAt(lane, limb));
  return bits === 0;
}

/** Leaves 1/g in lane 0 of `de`, under 27q in size: it gains at most q in each of at most 26 rounds. */
function divsteps(fg: usize, de: usize): void {
  const low = load<i32>(FQ_MODULUS);
  let mu = negatedInverse6(low);
  for (let bits = 6; bits < LIMB_BITS; bits *= 2) mu *= 2 + mu * low;

  let eta = -1;
  while (!hasZeroLimbs(fg + 4)) {
    let f = load<i32>(fg);
    let g = load<i32>(fg, 4);
    let u = 1;
    let v = 0;
    let s = 0;
    let t = 1;
    let left = LIMB_BITS;
    while (true) {
      const zeros = ctz(g | (1 << left));
      g >>= zeros;
      u <<= zeros;
      v <<= zeros;
      eta -= zeros;
      left -= zeros;
      if (left === 0) break;
      if (eta < 0) {
        // (f, g) becomes (g, -f), and the matrix's rows follow.
        eta = -eta;
        g -= f;
        f += g;
        g -= f;
        s -= u;
        u += s;
        s -= u;
        t -= v;
        v += t;
        t -= v;
      }
      const times = (g * negatedInverse6(f)) & ((1 << min(min(eta + 1, left), 6)) - 1);
      g += times * f;
      s += times * u;
      t += times * v;
    }
    transform(fg, u, v, s, t, mu);
    transform(de, u, v, s, t, mu);
  }
  if (load<i32>(limbAt(fg, LIMBS - 1)) < 0) pairSub(de, ZERO, de);
}

/** Inverts both lanes for the price of one. If either is zero, both results are. */
export function fqInvert(out: usize, a: usize): void {
  const swapped = reserve(PAIR);
  const fg = reserve(PAIR);
  const de = reserveZeroed(PAIR);
  swapLanes(swapped, a, PAIR);
  fqMul(fg, a, swapped);
  copyLane(fg, FQ_MODULUS, PAIR);
  store<i32>(de, 1, 4);
  divsteps(fg, de);
  copyLane(de + 4, de, PAIR);
  fqMul(de, de, RADIX_CUBED);
  fqMul(out, de, swapped);
  releaseFrom(swapped);
}

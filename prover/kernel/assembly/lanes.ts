// How elements lie in memory, and all that does not depend on the modulus.
//
// Arithmetic works on a *pair*: two independent elements with their limbs interleaved, lane 0 first. Tables and
// buckets store *singles*, which are gathered into pairs. Files hold 32 little-endian bytes.

export const LIMBS: usize = 9;
export const LIMB_BITS = 29;
export const LIMB_MASK = (1 << LIMB_BITS) - 1;
export const SINGLE: usize = 4 * LIMBS;
export const PAIR: usize = 2 * SINGLE;
export const PACKED: usize = 32;

/** The address of a limb, given that of its lane: the pair's for lane 0, four more for lane 1. */
export function limbAt(lane: usize, limb: usize): usize {
  return lane + 8 * limb;
}

function withCarries(below: v128, limbs: v128): v128 {
  const carries = i32x4.shr_s(v128.shuffle<i32>(below, limbs, 2, 3, 4, 5), LIMB_BITS);
  return i32x4.add(v128.and(limbs, i32x4.splat(LIMB_MASK)), carries);
}

/** Passes each limb's excess up once, all at the same time, which leaves limbs in [-4, 2^29 + 4]. */
function storeCarried(out: usize, v0: v128, v1: v128, v2: v128, v3: v128, top: v128): void {
  v128.store(out, withCarries(i32x4.splat(0), v0));
  v128.store(out, withCarries(v0, v1), 16);
  v128.store(out, withCarries(v1, v2), 32);
  v128.store(out, withCarries(v2, v3), 48);
  v128.store64_lane(out, i32x4.add(top, i32x4.shr_s(v128.shuffle<i32>(v3, v3, 2, 3, 2, 3), LIMB_BITS)), 0, 64);
}

/** Sums are not reduced: callers keep track of how many times p they may have reached. */
export function pairAdd(out: usize, a: usize, b: usize): void {
  storeCarried(
    out,
    i32x4.add(v128.load(a), v128.load(b)),
    i32x4.add(v128.load(a, 16), v128.load(b, 16)),
    i32x4.add(v128.load(a, 32), v128.load(b, 32)),
    i32x4.add(v128.load(a, 48), v128.load(b, 48)),
    i32x4.add(v128.load64_zero(a, 64), v128.load64_zero(b, 64)),
  );
}

export function pairSub(out: usize, a: usize, b: usize): void {
  storeCarried(
    out,
    i32x4.sub(v128.load(a), v128.load(b)),
    i32x4.sub(v128.load(a, 16), v128.load(b, 16)),
    i32x4.sub(v128.load(a, 32), v128.load(b, 32)),
    i32x4.sub(v128.load(a, 48), v128.load(b, 48)),
    i32x4.sub(v128.load64_zero(a, 64), v128.load64_zero(b, 64)),
  );
}

export function swapLanes(out: usize, a: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 8) {
    store<u64>(out + offset, rotl<u64>(load<u64>(a + offset), 32));
  }
}

export function copyLane(toLane: usize, fromLane: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 8) store<i32>(toLane + offset, load<i32>(fromLane + offset));
}

/** The `signs` for `gather`: all ones in a lane to negate it. */
export function laneSigns(negate0: bool, negate1: bool): v128 {
  return i64x2.splat(i64(u32(-i32(negate0))) | (i64(-i32(negate1)) << 32));
}

function signed(limbs: v128, signs: v128): v128 {
  return i32x4.sub(v128.xor(limbs, signs), signs);
}

export function gather(out: usize, single0: usize, single1: usize, signs: v128): void {
  const low0 = v128.load(single0);
  const low1 = v128.load(single1);
  const high0 = v128.load(single0, 16);
  const high1 = v128.load(single1, 16);
  const top = v128.shuffle<i32>(v128.load32_zero(single0, 32), v128.load32_zero(single1, 32), 0, 4, 1, 5);
  v128.store(out, signed(v128.shuffle<i32>(low0, low1, 0, 4, 1, 5), signs));
  v128.store(out, signed(v128.shuffle<i32>(low0, low1, 2, 6, 3, 7), signs), 16);
  v128.store(out, signed(v128.shuffle<i32>(high0, high1, 0, 4, 1, 5), signs), 32);
  v128.store(out, signed(v128.shuffle<i32>(high0, high1, 2, 6, 3, 7), signs), 48);
  v128.store64_lane(out, signed(top, signs), 0, 64);
}

export function scatter(single0: usize, single1: usize, pair: usize): void {
  for (let half: usize = 0; half < 32; half += 16) {
    const first = v128.load(pair + 2 * half);
    const second = v128.load(pair + 2 * half, 16);
    v128.store(single0 + half, v128.shuffle<i32>(first, second, 0, 2, 4, 6));
    v128.store(single1 + half, v128.shuffle<i32>(first, second, 1, 3, 5, 7));
  }
  store<i32>(single0, load<i32>(pair, 64), 32);
  store<i32>(single1, load<i32>(pair, 68), 32);
}

export function unpackLane(lane: usize, packed: usize): void {
  for (let limb: usize = 0; limb < LIMBS - 1; limb++) {
    const bit = limb * LIMB_BITS;
    const from = min<usize>(bit >> 3, PACKED - 8);
    store<i32>(limbAt(lane, limb), i32(load<u64>(packed + from) >> u64(bit - 8 * from)) & LIMB_MASK);
  }
  store<i32>(limbAt(lane, LIMBS - 1), load<u32>(packed, 28) >> 8);
}

export function unpack(out: usize, packed0: usize, packed1: usize): void {
  unpackLane(out, packed0);
  unpackLane(out + 4, packed1);
}

function addModulus(lane: usize, modulus: usize, times: i32): void {
  let carry = 0;
  for (let limb: usize = 0; limb < LIMBS; limb++) {
    const sum = carry + load<i32>(limbAt(lane, limb)) + times * load<i32>(limbAt(modulus, limb));
    store<i32>(limbAt(lane, limb), limb === LIMBS - 1 ? sum : sum & LIMB_MASK);
    carry = sum >> LIMB_BITS;
  }
}

/** Reduces a lane in place to [0, p), in steps of p, and writes it as 32 bytes. */
export function packLane(packed: usize, lane: usize, modulus: usize): void {
  const top = limbAt(lane, LIMBS - 1);
  do addModulus(lane, modulus, -1);
  while (load<i32>(top) >= 0);
  do addModulus(lane, modulus, 1);
  while (load<i32>(top) < 0);

  let bits: u64 = 0;
  let held: u64 = 0;
  let limb: usize = 0;
  for (let offset: usize = 0; offset < PACKED; offset += 4) {
    for (; held < 32; held += LIMB_BITS) bits |= u64(load<u32>(limbAt(lane, limb++))) << held;
    store<u32>(packed + offset, u32(bits));
    bits >>= 32;
    held -= 32;
  }
}

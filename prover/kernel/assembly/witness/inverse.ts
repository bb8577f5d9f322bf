// Kaliski's binary inversion. circom's own is Euclid's, with a long division and a full product at each step.
//
// Two odd numbers, from (m, x), each have a cofactor, from (0, 1). The smaller is taken from the larger, which then
// sheds its factors of 2. Throughout, m is the sum of each number times the other's cofactor, so nothing outgrows m;
// and x times the second cofactor is the second number times 2^k, where k counts the halvings.
import { Fr_F1m_mul, SCRATCH } from "./circom";
import { Words } from "./element";

const WORDS_BYTES = offsetof<Words>();

@unmanaged
class Side extends Words {
  @inline
  get cofactor(): Words {
    return changetype<Words>(changetype<usize>(this) + WORDS_BYTES);
  }

  @inline
  get isOne(): bool {
    return ((this.w0 ^ 1) | this.w1 | this.w2 | this.w3) === 0;
  }

  @inline
  exceeds(other: Side): bool {
    if (this.w3 !== other.w3) return this.w3 > other.w3;
    if (this.w2 !== other.w2) return this.w2 > other.w2;
    return this.w1 !== other.w1 ? this.w1 > other.w1 : this.w0 > other.w0;
  }

  /** Takes the other number from this one, and adds the other's cofactor to this one's. */
  @inline
  subtract(other: Side): void {
    let borrow: u64 = 0;
    let carry: u64 = 0;
    for (let offset: usize = 0; offset < WORDS_BYTES; offset += 8) {
      const ours = changetype<usize>(this) + offset;
      const theirs = changetype<usize>(other) + offset;
      const from = load<u64>(ours);
      const difference = from - load<u64>(theirs);
      store<u64>(ours, difference - borrow);
      borrow = u64(difference > from) | u64(difference < borrow);
      const added = load<u64>(theirs, WORDS_BYTES);
      const sum = load<u64>(ours, WORDS_BYTES) + added;
      store<u64>(ours, sum + carry, WORDS_BYTES);
      carry = u64(sum < added) | u64(sum + carry < sum);
    }
  }

  /** Halves this number until it is odd, and doubles the other's cofactor as often. Gives the count. */
  @inline
  makeOdd(other: Side): i32 {
    const doubled = other.cofactor;
    let halvings = 0;
    while ((this.w0 & 1) === 0) {
      const bits = ctz(this.w0 | (u64(1) << 63));
      const rest = 64 - bits;
      this.w0 = (this.w0 >> bits) | (this.w1 << rest);
      this.w1 = (this.w1 >> bits) | (this.w2 << rest);
      this.w2 = (this.w2 >> bits) | (this.w3 << rest);
      this.w3 >>= bits;
      doubled.w3 = (doubled.w3 << bits) | (doubled.w2 >> rest);
      doubled.w2 = (doubled.w2 << bits) | (doubled.w1 >> rest);
      doubled.w1 = (doubled.w1 << bits) | (doubled.w0 >> rest);
      doubled.w0 <<= bits;
      halvings += i32(bits);
    }
    return halvings;
  }
}

/** The modulus is always r, and x is below it. As in circom, the inverse of 0 is 0. */
export function Fr_int_inverseMod(x: Words, modulus: Words, out: Words): void {
  if ((x.w0 | x.w1 | x.w2 | x.w3) === 0) {
    out.set(0);
    return;
  }
  const first = changetype<Side>(SCRATCH);
  const second = changetype<Side>(SCRATCH + 2 * WORDS_BYTES);
  first.copy(modulus);
  first.cofactor.set(0);
  second.copy(x);
  second.cofactor.set(1);

  let halvings = second.makeOdd(first);
  while (!second.isOne) {
    const firstIsLarger = first.exceeds(second);
    const larger = select<Side>(first, second, firstIsLarger);
    const smaller = select<Side>(second, first, firstIsLarger);
    larger.subtract(smaller);
    halvings += larger.makeOdd(smaller);
  }

  // A Montgomery product with 2^(256 - n) halves n times.
  out.copy(second.cofactor);
  for (; halvings > 0; halvings -= 256) {
    const bit = max(256 - halvings, 0);
    first.set(0);
    store<u32>(SCRATCH + 4 * (bit >> 5), 1 << (bit & 31));
    Fr_F1m_mul(out, first, out);
  }
}

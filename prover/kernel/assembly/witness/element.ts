// Numbers as they lie in the memory of circom's witness program.

/** 256 bits, least significant word first. */
@unmanaged
export class Words {
  w0: u64;
  w1: u64;
  w2: u64;
  w3: u64;

  @inline
  set(value: u64): void {
    this.w0 = value;
    this.w1 = 0;
    this.w2 = 0;
    this.w3 = 0;
  }

  @inline
  copy(from: Words): void {
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(from)));
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(from), 16), 16);
  }
}

/** The flag for an element whose words count, rather than its short value. The next one down means Montgomery form. */
const LONG: u32 = 1 << 31;
/** What `small` is for any other element. */
export const LARGE: i64 = i64.MIN_VALUE;
export const ELEMENT_BYTES: usize = 40;

/** A field element. Its words follow these two fields. */
@unmanaged
export class Element {
  short: i32;
  flags: u32;

  @inline
  get words(): Words {
    return changetype<Words>(changetype<usize>(this) + offsetof<Element>());
  }

  @inline
  get isLong(): bool {
    return i32(this.flags) < 0;
  }

  /** The element as a signed number under 2^62 in size, if that can be seen without a reduction. */
  @inline
  get small(): i64 {
    if (!this.isLong) return this.short;
    const words = this.words;
    return this.flags === LONG && ((words.w0 >> 62) | words.w1 | words.w2 | words.w3) === 0 ? i64(words.w0) : LARGE;
  }

  /** Stores nothing, and gives false, for a negative number that has no short form. */
  @inline
  setSmall(value: i64): bool {
    if (value === i64(i32(value))) {
      store<u64>(changetype<usize>(this), u32(value));
      return true;
    }
    if (value < 0) return false;
    store<u64>(changetype<usize>(this), u64(LONG) << 32);
    this.words.set(value);
    return true;
  }

  @inline
  copy(from: Element): void {
    store<u64>(changetype<usize>(this), load<u64>(changetype<usize>(from)));
    this.words.copy(from.words);
  }
}

// What circom's own field code offers. A routine that index.ts replaces is still the original here.
import { Element, Words } from "./element";

export declare function Fr_add(out: Element, a: Element, b: Element): void;
export declare function Fr_sub(out: Element, a: Element, b: Element): void;
export declare function Fr_mul(out: Element, a: Element, b: Element): void;
export declare function Fr_idiv(out: Element, a: Element, b: Element): void;
export declare function Fr_mod(out: Element, a: Element, b: Element): void;
export declare function Fr_pow(out: Element, a: Element, b: Element): void;
export declare function Fr_shl(out: Element, a: Element, b: Element): void;
export declare function Fr_shr(out: Element, a: Element, b: Element): void;
export declare function Fr_band(out: Element, a: Element, b: Element): void;
export declare function Fr_bor(out: Element, a: Element, b: Element): void;
export declare function Fr_bxor(out: Element, a: Element, b: Element): void;
export declare function Fr_eq(out: Element, a: Element, b: Element): void;
export declare function Fr_lt(out: Element, a: Element, b: Element): void;
export declare function Fr_toInt(a: Element): i32;
/** Takes an element out of Montgomery form, in place. */
export declare function Fr_toNormal(a: Element): void;
/** a·b / 2^256 mod r. */
export declare function Fr_F1m_mul(a: Words, b: Words, out: Words): void;

/** The 288 bytes that circom's own inversion works in, which are free once it is replaced. */
export const SCRATCH: usize = 320;

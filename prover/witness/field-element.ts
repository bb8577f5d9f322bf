import { InputError } from "../errors.js";
import { SCALAR_MODULUS } from "../groth16/bn254.js";

/** A value in [0, r): a decimal or 0x string, a bigint or a safe integer. */
export type FieldElement = string | bigint | number;

/** r has 77 digits. This leaves room for zero padding, and keeps a huge string away from BigInt. */
const MAX_CHARACTERS = 256;

/** What kind of thing a value is, for an error. Never the value itself, which may be a secret. */
export function describeKind(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "object") return "an object";
  return `a ${typeof value}`;
}

/** Reads a number from 0 up, with no rounding or coercion. Errors name `signal`, never the value. */
export function parseWholeNumber(value: unknown, signal: string): bigint {
  const refuse = (problem: string): never => {
    throw new InputError(`${signal} ${problem}`, { signal });
  };
  const negative = "is negative; a signal is a whole number from 0 to r - 1";

  if (typeof value === "number") {
    if (value < 0) refuse(negative);
    if (!Number.isInteger(value)) refuse("is not a whole number");
    if (!Number.isSafeInteger(value)) {
      refuse("is a number above 2^53 - 1, which JSON and JavaScript round; put it in quotes");
    }
  } else if (typeof value === "string") {
    if (value === "") refuse("is an empty string; expected a decimal or 0x number");
    if (value.length > MAX_CHARACTERS) refuse(`is longer than ${MAX_CHARACTERS} characters`);
    if (/^-\d/.test(value)) refuse(negative);
    if (!/^(\d+|0x[\da-f]+)$/i.test(value)) {
      refuse("is not a whole number in decimal or 0x form (digits only: no spaces, signs, points or separators)");
    }
  } else if (typeof value !== "bigint") {
    refuse(`must be one number (a decimal or 0x string, a bigint or a safe integer), but is ${describeKind(value)}`);
  }

  const number = BigInt(value as FieldElement);
  if (number < 0n) refuse(negative);
  return number;
}

/** Reads one field element, which is never reduced. */
export function parseFieldElement(value: unknown, signal: string): bigint {
  const element = parseWholeNumber(value, signal);
  if (element < SCALAR_MODULUS) return element;
  throw new InputError(`${signal} is too large; a signal must be below r = ${SCALAR_MODULUS}`, { signal });
}

// The names, hashes and beacon values that people type or paste into a ceremony's commands.
import { InputError } from "../../prover/errors.js";

const HASH_DIGITS = 128;
const BEACON_BYTES = { least: 32, most: 255 };
/** snarkjs cuts a longer name without a word. */
const MAX_NAME_LENGTH = 64;
/** Control characters, line breaks and the marks that reorder text: with them one name could pose as two lines. */
export const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** A name as the transcript will hold it. `option` is what an error calls it. */
export function parseName(text: string, option: string): string {
  const name = text.trim();
  if (name && name.length <= MAX_NAME_LENGTH && !name.match(UNPRINTABLE)) return name;
  throw new InputError(`${option} must be one line of 1 to ${MAX_NAME_LENGTH} characters`);
}

/** Hexadecimal digits as people paste them: in either case, after 0x, or in the groups that snarkjs prints. */
function hexDigits(text: string): string | undefined {
  const digits = text.replace(/\s/g, "").toLowerCase().replace(/^0x/, "");
  return /^([\da-f]{2})+$/.test(digits) ? digits : undefined;
}

/** `wanted` is how an error begins. */
export function parseHash(text: string, wanted: string): string {
  const hash = hexDigits(text);
  if (hash?.length === HASH_DIGITS) return hash;
  throw new InputError(`${wanted}: ${HASH_DIGITS} hexadecimal digits`);
}

export function parseBeaconValue(text: string): string {
  const { least, most } = BEACON_BYTES;
  const value = hexDigits(text) ?? "";
  if (value.length >= 2 * least && value.length <= 2 * most) return value;
  throw new InputError(`--value must be ${least} to ${most} bytes in hexadecimal, such as a block hash`);
}

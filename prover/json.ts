// JSON as users write it. JSON.parse alone will not do for secrets and signals: its errors quote the text, it keeps
// the last of two equal keys, and it turns 1.00000000000000000001 into 1.
import { type JSONPath, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "./errors.js";

export const MAX_JSON_DEPTH = 16;

const FAULTS: Record<string, string> = {
  InvalidSymbol: "text must be in straight double quotes, as must a 0x number (a shell may have removed them)",
  InvalidCommentToken: "comments are not allowed",
  PropertyNameExpected: "expected a name in double quotes; is there a comma too many?",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: "expected }",
  CloseBracketExpected: "expected ]",
  EndOfFileExpected: "expected nothing more",
  UnexpectedEndOfString: "a closing quote is missing",
};

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Throws an `InputError` that starts with `what` and never repeats a value. */
export function parseJson(bytes: Uint8Array, what = "The body"): unknown {
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw new InputError(`${what} is not UTF-8 text. Save it as UTF-8, not as UTF-16 or "Unicode".`);
  }
  if (text.trim() === "") throw new InputError(`${what} is empty; expected JSON.`);
  checkJson(text, what);
  return JSON.parse(text);
}

function checkJson(text: string, what: string): void {
  const namesByDepth: Set<string>[] = [];
  const open = (): void => {
    if (namesByDepth.push(new Set()) > MAX_JSON_DEPTH) {
      throw new InputError(`${what} is nested more than ${MAX_JSON_DEPTH} levels deep.`);
    }
  };
  const close = (): void => void namesByDepth.pop();
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, _offset, _length, line, column) {
        const names = namesByDepth.at(-1);
        if (names?.has(name)) throw new InputError(`${what} repeats a name at ${place(line, column)}; keep only one.`);
        names?.add(name);
      },
      onLiteralValue(value, offset, length, line, column, path) {
        // Numbers too large to be safe stay so, and the check of each signal refuses them.
        if (!Number.isSafeInteger(value) || digits(text.slice(offset, offset + length)) === digits(`${value}`)) return;
        throw new InputError(`${what} has a number at ${place(line, column)} that is not a whole number.`, {
          signal: signalAt(path()),
        });
      },
      onError(code, _offset, _length, line, column) {
        const fault = FAULTS[printParseErrorCode(code)] ?? "a malformed number or string";
        throw new InputError(`${what} is not valid JSON at ${place(line, column)}: ${fault}`);
      },
    },
    { disallowComments: true },
  );
}

function place(line: number, column: number): string {
  return `line ${line + 1}, column ${column + 1}`;
}

/** The significant digits of a number as written: those that rounding would change. */
function digits(number: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(number.replace(/e.*/i, "").replace(".", ""))?.[0] ?? "";
}

/** The innermost name on the path, with its indices: `cards[1]`. */
function signalAt(path: JSONPath): string | undefined {
  const start = path.findLastIndex((step) => typeof step === "string");
  if (start < 0) return undefined;
  return path
    .slice(start)
    .map((step) => (typeof step === "string" ? step : `[${step}]`))
    .join("");
}

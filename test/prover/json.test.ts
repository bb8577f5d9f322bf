import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../prover/errors.js";
import { parseJson } from "../../prover/json.js";

const parse = (text: string) => parseJson(Buffer.from(text));

test("reads what JSON.parse reads", () => {
  fc.assert(fc.property(fc.json({ maxDepth: 8 }), (text) => void expect(parse(text)).toEqual(JSON.parse(text))));
  expect(parse('\ufeff{\r\n\t"a": [1.0, 1e3, 120e-1, 0.0]\r\n}\r\n')).toEqual({ a: [1, 1000, 12, 0] });
});

test.each([
  ["", "The body is empty; expected JSON."],
  ['{"salt": 0x7777}', "line 1, column 11: text must be in straight double quotes"],
  ["{salt: 7777}", "a shell may have removed them"],
  ['{\n"salt": "7777",\n}', "line 3, column 1: expected a name in double quotes; is there a comma too many?"],
  ['{"salt": "7777"', "expected }"],
  ['{"salt": "7777"} // mine', "comments are not allowed"],
  ['{"salt": "7777", "salt": "1"}', "repeats a name at line 1, column 18"],
  ['{"salt": 7777.00000000000000000001}', "not a whole number"],
  ['{"salt": 7777e-999}', "not a whole number"],
  ["[".repeat(100_000), "nested more than 16 levels deep"],
])("refuses case %# without quoting it", (text, message) => {
  expect(() => parse(text)).toThrow(message);
  expect(() => parse(text)).not.toThrow("7777");
});

test("names the signal whose value would be rounded", () => {
  expect(() => parse('{"input": {"cards": [1, 1.99999999999999999999]}}')).toThrow(
    expect.objectContaining({ signal: "cards[1]" }),
  );
});

test("says how to save a UTF-16 file", () => {
  expect(() => parseJson(Buffer.from("\ufeff{}", "utf16le"))).toThrow("Save it as UTF-8");
});

test("damaged text gives a value or an InputError, never the SyntaxError that would quote it", () => {
  const damage = fc.oneof(
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.constantFrom(..."\v\f\0\u00a0\u2028\ufeff-.e0\\"),
  );
  fc.assert(
    fc.property(fc.json({ maxDepth: 2 }), fc.nat(), damage, (text, at, extra) => {
      const cut = at % (text.length + 1);
      try {
        parse(text.slice(0, cut) + extra + text.slice(cut));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { numRuns: 3000 },
  );
});

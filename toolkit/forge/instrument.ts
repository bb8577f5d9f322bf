// Rewrites a circuit so that its signals can be overridden and its constraints traced. Every line keeps its number.
//
//   - `log()` follows each assignment. It calls out to JavaScript, which may replace the signal just assigned.
//   - A marker constraint, `$statement === n`, precedes the constraints of statement n. circom keeps constraints in
//     order at --O0, so each can be traced to its line.
import { type Definition, findDefinitions, findIncludes, type Span, type Statement } from "../compile/scan.js";
import type { SourceFile } from "../compile/sources.js";

export const MARKER = "$statement";

/** `hints` is the cheaper: only `<--` can be overridden, and constraints are not traced. */
export type Reach = "hints" | "everything";

export interface PlacedStatement extends Statement {
  template: string;
  file: string;
  library: boolean;
}

export interface Instrumented {
  files: SourceFile[];
  /** Those of every template, as they were written. A marker holds an index into these, plus one. */
  statements: PlacedStatement[];
}

interface Edit extends Span {
  text: string;
}

export const HINT = /<--|-->/;
/** An operator, or a component called in place: `NonZero()(x)`. */
const CONSTRAINT = /===|<==|==>|\)\s*\(/;
/** Braces around a declaration would end its scope. It cannot be the bare body of a loop, so it needs none. */
const DECLARATION = /^(signal|var|component|input|output)\b|^[\w$]+\s*(\([^<=]*\))?\s*(\{[^}]*\}\s*|\s)[\w$]/;

function wrap({ start, end, text }: Statement, before: string, after: string): Edit[] {
  const [open, close] = DECLARATION.test(text) ? ["", ""] : ["{", "}"];
  return [
    { start, end: start, text: open + before },
    { start: end, end: end + 1, text: `;${after}${close}` },
  ];
}

function editsOf({ bodyStart, statements }: Definition, reach: Reach, firstMarker: number): Edit[] {
  const traced = reach === "everything";
  const edits = statements.flatMap((statement, index): Edit[] => {
    if (HINT.test(statement.text)) return wrap(statement, "", "log();");
    if (!traced || !CONSTRAINT.test(statement.text)) return [];
    return wrap(statement, `${MARKER} === ${firstMarker + index};`, "log();");
  });
  return [{ start: bodyStart, end: bodyStart, text: `${traced ? `signal ${MARKER} <-- 0;` : ""}log();` }, ...edits];
}

export function instrument(sources: SourceFile[], reach: Reach): Instrumented {
  const statements: PlacedStatement[] = [];
  const files = sources.map((file): SourceFile => {
    const templates = file.text.includes("template") ? findDefinitions(file.text) : [];
    const edits = templates
      .filter(({ isTemplate }) => isTemplate)
      .flatMap((definition) => {
        const firstMarker = statements.length + 1;
        const place = { template: definition.name, file: file.name, library: file.library };
        statements.push(...definition.statements.map((each) => ({ ...each, ...place })));
        return editsOf(definition, reach, firstMarker);
      });
    const text =
      edits.map((edit, index) => file.text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text).join("") +
      file.text.slice(edits.at(-1)?.end ?? 0);
    const moved = findIncludes(text);
    return { ...file, text, includes: file.includes.map((include, index) => ({ ...include, ...moved[index] })) };
  });
  return { files, statements };
}

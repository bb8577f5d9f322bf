// Just enough reading of Circom to find includes, definitions and statements. The compiler judges the syntax.
import type { SourceStatement } from "../../prover/witness/circuit-info.js";

/** Offsets into a file's text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Its span leaves out the semicolon, and any `for (...)` or `if (...)` before it. */
export interface Statement extends SourceStatement, Span {}

export interface Definition {
  name: string;
  isTemplate: boolean;
  /** The offset just past its opening brace. */
  bodyStart: number;
  statements: Statement[];
}

/** Its span is the path between the quotes. */
export interface Include extends Span {
  path: string;
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"[^"\n]*"/g;

/** Spaces in place of everything but line breaks, so that offsets and lines stay as they were. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The text with comments and the insides of strings blanked. */
export function maskText(text: string): string {
  return text.replace(COMMENT_OR_STRING, (match) => (match[0] === '"' ? `"${blank(match.slice(2))}"` : blank(match)));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

export function findIncludes(text: string): Include[] {
  if (!text.includes("include")) return [];
  return [...maskText(text).matchAll(/\b(include\s*")( *)"/g)].map(({ index, 1: opening = "", 2: path = "" }) => {
    const start = index + opening.length;
    const end = start + path.length;
    return { start, end, path: text.slice(start, end) };
  });
}

/** The offset just past the bracket that closes the one at `open`. */
function pastClosing(code: string, open: number, [left, right]: "()" | "{}"): number {
  for (let depth = 0, at = open; at < code.length; at++) {
    if (code[at] === left) depth++;
    else if (code[at] === right && --depth === 0) return at + 1;
  }
  return code.length;
}

function statementSpans(code: string, body: Span): Span[] {
  const spans: Span[] = [];
  const lead = /(?:[\s{};]|else\b)*(?:(?:for|while|if)\s*(\())?/y;
  for (let at = body.start; ; ) {
    lead.lastIndex = at;
    const header = lead.exec(code)?.[1];
    const start = lead.lastIndex;
    if (start >= body.end) return spans;
    at = header ? pastClosing(code, start - 1, "()") : code.indexOf(";", start);
    if (at < 0) return spans;
    if (!header) spans.push({ start, end: at });
  }
}

/**
 * The templates and functions of a file. `// rule: words` names the statement that it follows on the same line or,
 * on a line of its own, the next one.
 */
export function findDefinitions(text: string, wanted: (name: string) => boolean = () => true): Definition[] {
  const code = maskText(text);
  const rules = [...text.matchAll(COMMENT_OR_STRING)].flatMap(({ index, 0: comment }) => {
    const words = /^\/\/\s*rule:\s*(.*\S)/i.exec(comment)?.[1];
    const alone = words && code.slice(code.lastIndexOf("\n", index) + 1, index).trim() === "";
    return words ? [{ words, offset: index, line: lineAt(text, index), alone }] : [];
  });

  let line = 1;
  let counted = 0;
  const advanceTo = (offset: number): number => {
    for (; counted < offset; counted++) if (code[counted] === "\n") line++;
    return line;
  };

  const headers = code.matchAll(/\b(?:template|function)\s+(?:(?:custom|extern_c|parallel)\s+)*([\w$]+)[^{;]*\{/g);
  return [...headers].flatMap(({ index, 0: header, 1: name = "" }) => {
    if (!wanted(name)) return [];
    const start = index + header.length - 1;
    let previousEnd = start;
    const statements = statementSpans(code, { start, end: pastClosing(code, start, "{}") }).map((span): Statement => {
      const lines = { line: advanceTo(span.start), endLine: advanceTo(span.end) };
      const rule = rules.find((comment) =>
        comment.alone
          ? previousEnd < comment.offset && comment.offset < span.end
          : lines.line <= comment.line && comment.line <= lines.endLine,
      );
      previousEnd = span.end;
      const words = code.slice(span.start, span.end).replace(/\s+/g, " ").trim();
      return { ...span, ...lines, text: words, ...(rule && { rule: rule.words }) };
    });
    return [{ name, isTemplate: header.startsWith("template"), bodyStart: start + 1, statements }];
  });
}

import { RuleError } from "../errors.js";
import type { CircuitInfo } from "./circuit-info.js";

/** One step of the way from the main component to a failed constraint. */
export interface FailureFrame {
  /** The template or function. */
  definition: string;
  line: number;
  /** The rest is unknown for a witness program that another tool compiled. */
  file?: string;
  library?: boolean;
  text?: string;
  rule?: string;
}

/** An input broke a constraint or an assertion. The message holds source text, and no signal's value. */
export class ConstraintError extends RuleError {
  /** The failed statement first, then its callers. */
  readonly trace: FailureFrame[];

  constructor(trace: FailureFrame[]) {
    super(describeFailure(trace));
    this.trace = trace;
  }
}

/** Reads the lines that circom's witness program reports, such as `Error in template Num2Bits_3 line: 38`. */
export function traceFailure(reports: string[], info: CircuitInfo | undefined): FailureFrame[] {
  return reports.flatMap((report): FailureFrame[] => {
    const [, definition, lineText] = /^Error in \w+ ([\w$]+)_\d+ line: (\d+)/.exec(report) ?? [];
    if (!definition) return [];
    const line = Number(lineText);
    const source = info?.definitions[definition];
    if (!source?.statements) return [{ definition, line }];
    // circom reports only a line, which several statements may share.
    const statements = source.statements.filter((statement) => statement.line <= line && line <= statement.endLine);
    const text = statements.map((statement) => statement.text).join("; ");
    const rule = statements.find((statement) => statement.rule)?.rule;
    return [{ definition, line, file: source.file, library: source.library, text, ...(rule && { rule }) }];
  });
}

function describeFrame({ definition, line, file, text }: FailureFrame): string {
  if (!file) return `line ${line} of ${definition}`;
  return `${file}:${line}${text ? ` \`${text}\`` : ""}`;
}

function describeFailure(trace: FailureFrame[]): string {
  const [failed, ...callers] = trace;
  if (!failed) return "The input breaks a constraint of the circuit";
  const rule = trace.find((frame) => frame.rule)?.rule;
  // The steps inside a library tell its user nothing; the lines of their own circuit do.
  const places = [failed, ...callers.filter((frame) => !frame.library)].map(describeFrame);
  return `The input breaks ${rule ? `the rule "${rule}"` : "a constraint"} at ${places.join(", called from ")}`;
}

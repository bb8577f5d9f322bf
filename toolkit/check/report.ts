import type { Change, CheckResult, Fault, FreeSignal } from "./check.js";

export const CAVEAT =
  "A pass is no proof of soundness: check misses absent range checks, bit aliasing and unconstrained inputs.";

const MAX_LINES = 12;
const MAX_INPUT_LENGTH = 400;

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more; --json lists them all`] : [];
  return [title, ...[...lines.slice(0, MAX_LINES), ...more].map((line) => `  ${line}`)];
}

const describeChange = ({ name, honest, second }: Change): string => `${name}: ${honest} -> ${second}`;

function describeFree(signal: FreeSignal): string {
  return describeChange(signal) + (signal.file ? `  at ${signal.file}:${signal.line} \`${signal.text}\`` : "");
}

function describeFault({ input, zeroed, free, outputs, changes }: Fault, index: number): string {
  const json = JSON.stringify(input, (_, value) => (typeof value === "bigint" ? String(value) : value));
  const shown = json.length > MAX_INPUT_LENGTH ? `${json.slice(0, MAX_INPUT_LENGTH)}...` : json;
  const named = new Set([...free, ...outputs].map(({ name }) => name));
  return [
    `Fault ${index + 1}: a second witness satisfies every constraint for ${zeroed ? `the input ${shown}` : "this input"}.`,
    ...section("Free signals (honest -> second):", free.map(describeFree)),
    ...section("Outputs:", outputs.map(describeChange)),
    ...section("Other signals that follow:", changes.filter(({ name }) => !named.has(name)).map(describeChange)),
  ].join("\n  ");
}

function verdict(name: string, { faults, outputs, outputsForced, inputsTried, finished }: CheckResult): string {
  if (faults.length > 0) return `${name} is under-constrained: ${plural(faults.length, "fault")} confirmed.`;
  if (outputs === 0)
    return `${name} has no outputs for two witnesses to differ in, so nothing was searched.\n${CAVEAT}`;
  if (outputsForced) return `${name}: no second witness, since its inputs force every output.\n${CAVEAT}`;
  const zeroed = inputsTried > 1 ? `, or for ${plural(inputsTried - 1, "other")} with values at 0` : "";
  const limit = finished ? "" : " The search stopped at its limit, with some hints untried.";
  return `${name}: no second witness found for this input${zeroed}.${limit}\n${CAVEAT}`;
}

export function describeCheck(name: string, result: CheckResult): string {
  const warnings = section("circom --inspect says (no witness confirms these):", result.warnings).join("\n");
  return [...result.faults.map(describeFault), warnings, verdict(name, result)].filter(Boolean).join("\n\n");
}

import { InputError } from "../errors.js";
import { describeShape, type SignalShape } from "./circuit-info.js";
import { describeKind, parseFieldElement } from "./field-element.js";

/** Each input signal's values, flattened in the order in which the witness program takes them. */
export type FlatSignals = Map<string, bigint[]>;

const MAX_NAMES_SHOWN = 40;
const MAX_NAME_LENGTH = 64;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A name that the caller chose, cut short and made safe to print. */
export function printableName(name: string): string {
  const cut = name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}...` : name;
  return cut.replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function describeUnknown(names: string[], prefix = ""): string {
  const shown = names.slice(0, MAX_NAMES_SHOWN).map((name) => `"${prefix}${printableName(name)}"`);
  const rest = names.length - shown.length;
  return `unknown ${names.length > 1 ? "signals" : "signal"} ${shown.join(", ")}${rest ? ` and ${rest} more` : ""}`;
}

/** Checks that `value` has exactly the members that `shapes` name. `path` is empty for the whole input. */
function expectMembers(shapes: SignalShape[], value: unknown, path: string): Record<string, unknown> {
  const expected = (): string => `{${shapes.map(describeShape).join(", ")}}`;
  if (!isRecord(value)) {
    const message = `${path || "The input"} must be an object with ${expected()}, but is ${describeKind(value)}`;
    throw new InputError(message, { signal: path || undefined });
  }
  const names = new Set(shapes.map(({ name }) => name));
  const missing = shapes.filter(({ name }) => !Object.hasOwn(value, name) || value[name] === undefined);
  const unknown = Object.keys(value).filter((name) => !names.has(name));
  const first = missing[0]?.name ?? unknown[0];
  if (first === undefined) return value;

  const prefix = path && `${path}.`;
  const problems = [
    missing.length > 0 && `lacks ${missing.map((shape) => prefix + describeShape(shape)).join(", ")}`,
    unknown.length > 0 && `has the ${describeUnknown(unknown, prefix)}`,
  ];
  throw new InputError(`The input ${problems.filter(Boolean).join(" and ")}; expected ${expected()}`, {
    signal: prefix + printableName(first),
  });
}

function flatten(shape: SignalShape, depth: number, value: unknown, path: string, into: bigint[]): void {
  const length = shape.dimensions[depth];
  if (length !== undefined) {
    if (!Array.isArray(value) || value.length !== length) {
      const expected = `an array of ${length} (the circuit declares ${describeShape(shape)})`;
      throw new InputError(`${path} must be ${expected}, but is ${describeKind(value)}`, { signal: path });
    }
    for (let i = 0; i < length; i++) flatten(shape, depth + 1, value[i], `${path}[${i}]`, into);
  } else if (shape.fields) {
    const members = expectMembers(shape.fields, value, path);
    for (const field of shape.fields) flatten(field, 0, members[field.name], `${path}.${field.name}`, into);
  } else {
    into.push(parseFieldElement(value, path));
  }
}

/** Holds an input to the circuit's shapes. The walk follows the shapes, so a huge or deep input costs no more. */
export function parseSignals(shapes: SignalShape[], input: unknown): FlatSignals {
  const members = expectMembers(shapes, input, "");
  return new Map(
    shapes.map((shape) => {
      const values: bigint[] = [];
      flatten(shape, 0, members[shape.name], shape.name, values);
      return [shape.name, values];
    }),
  );
}

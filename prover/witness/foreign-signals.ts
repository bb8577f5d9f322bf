// A witness program from another tool keeps no names or shapes: only each name's hash and its count of values.
import { InputError } from "../errors.js";
import { describeKind, parseFieldElement } from "./field-element.js";
import { describeUnknown, type FlatSignals, isRecord, printableName } from "./signals.js";

export interface InputSizes {
  /** How many values the circuit takes in all. */
  total: number;
  /** How many values a signal holds; 0 if there is no such signal. */
  of(name: string): number;
}

const MAX_DEPTH = 16;
const IDENTIFIER = /^[\w$]{1,256}$/;

/** The lengths met by following first items, and the item at the end. */
function probe(value: unknown, signal: string): { dimensions: number[]; leaf: unknown } {
  const dimensions: number[] = [];
  let leaf = value;
  for (; Array.isArray(leaf); leaf = leaf[0]) {
    if (dimensions.push(leaf.length) > MAX_DEPTH) {
      throw new InputError(`${signal} nests arrays more than ${MAX_DEPTH} deep`, { signal });
    }
  }
  return { dimensions, leaf };
}

/** Visits each item of an array whose rows must all have the given lengths. */
function visitItems(
  value: unknown,
  [length, ...inner]: number[],
  path: string,
  visit: (item: unknown, path: string) => void,
): void {
  if (length === undefined) {
    visit(value, path);
  } else if (Array.isArray(value) && value.length === length) {
    for (let i = 0; i < length; i++) visitItems(value[i], inner, `${path}[${i}]`, visit);
  } else {
    const message = `${path} must be an array of ${length} like the rows before it, but is ${describeKind(value)}`;
    throw new InputError(message, { signal: path });
  }
}

export function parseForeignSignals(sizes: InputSizes, input: unknown): FlatSignals {
  if (!isRecord(input)) throw new InputError(`The input must be an object of signals, but is ${describeKind(input)}`);
  const signals: FlatSignals = new Map();
  const unknown: string[] = [];

  const readMember = (name: string, value: unknown, size: number): void => {
    const { dimensions, leaf } = probe(value, name);
    const count = dimensions.reduce((product, length) => product * length, 1);
    // circom names a bus's fields as signals of their own: `points[1].x`.
    if (isRecord(leaf) && count <= size) {
      visitItems(value, dimensions, name, (bus, path) => {
        if (isRecord(bus) && Object.keys(bus).length > 0) return readMembers(bus, `${path}.`);
        throw new InputError(`${path} must hold a number or a bus's fields`, { signal: path });
      });
      return;
    }
    if (count !== size) {
      throw new InputError(`${name} must hold ${size} ${size > 1 ? "values" : "value"}, but holds ${count}`, {
        signal: name,
      });
    }
    const values: bigint[] = [];
    visitItems(value, dimensions, name, (item, path) => values.push(parseFieldElement(item, path)));
    signals.set(name, values);
  };
  const readMembers = (members: Record<string, unknown>, prefix: string): void => {
    for (const [key, value] of Object.entries(members)) {
      const size = IDENTIFIER.test(key) ? sizes.of(prefix + key) : 0;
      if (size > 0) readMember(prefix + key, value, size);
      else unknown.push(prefix + key);
    }
  };
  readMembers(input, "");

  const lacking = sizes.total - [...signals.values()].reduce((sum, values) => sum + values.length, 0);
  if (lacking === 0 && unknown.length === 0) return signals;
  const problems = [
    unknown.length > 0 && `has the ${describeUnknown(unknown)}`,
    lacking > 0 &&
      `lacks ${lacking} of the circuit's ${sizes.total} input values (this witness program does not record their names)`,
  ];
  throw new InputError(`The input ${problems.filter(Boolean).join(" and ")}`, {
    signal: unknown[0] && printableName(unknown[0]),
  });
}

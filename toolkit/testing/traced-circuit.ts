import { InputError } from "../../prover/errors.js";
import { type Constraint, readR1cs } from "../../prover/groth16/r1cs.js";
import { parseFieldElement } from "../../prover/witness/field-element.js";
import { isRecord, printableName } from "../../prover/witness/signals.js";
import { holds, reduce, sumOf, type Values } from "../forge/constraints.js";
import { type ForgeableBuild, Forger } from "../forge/forger.js";
import { MARKER, type PlacedStatement } from "../forge/instrument.js";
import { readSignalTable, splitPath } from "../forge/signal-table.js";

/** A statement with a constraint that a witness does not satisfy. */
export interface BrokenStatement {
  file: string;
  line: number;
  text: string;
  /** The path of the component that it is in. Empty for the main one. */
  component: string;
  /** The rules that it is part of: its own, then those of the statements that call its template. */
  rules: string[];
}

/** One statement in one component, and the constraints that it makes there. */
interface Group {
  statement: PlacedStatement;
  component: string;
  constraints: Constraint[];
}

const MAX_NAMES_SHOWN = 48;
const withoutIndices = (name: string): string => name.replace(/(\[\d+\])+$/, "");
const withoutSpaces = (text: string): string => text.replace(/[\s;]/g, "");

/** A circuit with every signal kept, and every constraint traced to the statement that makes it. */
export class TracedCircuit {
  readonly #forger: Forger;
  readonly #wires: Map<string, number>;
  readonly #groups: Group[] = [];
  readonly #callLines: Map<string, number>;
  /** Each component's template, by its path. */
  readonly #templates = new Map<string, string>();
  readonly #statements: PlacedStatement[];

  constructor(build: ForgeableBuild) {
    const { signals, callLines } = readSignalTable(build);
    this.#forger = new Forger(build);
    this.#callLines = callLines;
    this.#wires = new Map();
    const markers = new Map<number, string>();
    for (const { name, wire, template } of signals) {
      const [component, member] = splitPath(name);
      if (member === MARKER) {
        markers.set(wire, component);
        this.#templates.set(component, template);
      } else {
        this.#wires.set(name, wire);
      }
    }
    const used = new Set(this.#templates.values());
    this.#statements = build.statements.filter(({ template }) => used.has(template));

    for (const constraint of readR1cs(build.r1cs).constraints) {
      const marker = constraint[2].find(({ wire }) => markers.has(wire));
      if (!marker) {
        (this.#groups.at(-1) as Group).constraints.push(constraint);
        continue;
      }
      // The marker's coefficient is 1 or -1, so it is its own inverse.
      const constant = constraint[2].filter(({ wire }) => wire === 0);
      const number = Number(reduce(-sumOf(constant, [1n]) * marker.coefficient));
      const statement = build.statements[number - 1] as PlacedStatement;
      this.#groups.push({ statement, component: markers.get(marker.wire) as string, constraints: [] });
    }
  }

  /** `signals` may give a whole array or bus at once. */
  run(input: unknown, signals: object): bigint[] {
    const overrides = new Map<number, bigint>();
    const add = (name: string, value: unknown): void => {
      if (Array.isArray(value)) for (const [index, item] of value.entries()) add(`${name}[${index}]`, item);
      else if (isRecord(value)) for (const [field, item] of Object.entries(value)) add(`${name}.${field}`, item);
      else overrides.set(this.wireOf(name), parseFieldElement(value, name));
    };
    for (const [name, value] of Object.entries(signals)) add(name, value);
    return this.#forger.run(input, overrides);
  }

  wireOf(name: string): number {
    const wire = this.#wires.get(name.replace(/^main\./, ""));
    if (wire !== undefined) return wire;
    // Offer what there is in the deepest component that the name does reach.
    const names = [...this.#wires.keys()];
    let scope = splitPath(name)[0];
    while (scope && !names.some((other) => other.startsWith(`${scope}.`))) scope = splitPath(scope)[0];
    const prefix = scope && `${scope}.`;
    const members = names.filter((other) => other.startsWith(prefix)).map((other) => other.slice(prefix.length));
    const choices = [...new Set(members.map((member) => member.replace(/\..*/, ".*").replace(/\[\d+\]/g, "[]")))];
    const shown = choices.slice(0, MAX_NAMES_SHOWN).join(", ");
    throw new InputError(`There is no signal "${printableName(name)}". ${scope || "The circuit"} has: ${shown}`, {
      signal: printableName(name),
    });
  }

  /** What `values` break. With `rule`, of the circuit less that rule's constraints and those of components it calls. */
  broken(values: Values, withoutRule?: string): BrokenStatement[] {
    const removed = new Set(withoutRule === undefined ? [] : this.#statementsOf(withoutRule));
    const broken = new Map<string, BrokenStatement>();
    for (const { statement, component, constraints } of this.#groups) {
      if (constraints.every((constraint) => holds(constraint, values))) continue;
      const trace = [statement, ...this.#callersOf(component)];
      if (trace.some((step) => removed.has(step))) continue;
      const { file, line, text, start } = statement;
      const rules = [...new Set(trace.flatMap(({ rule }) => rule ?? []))];
      broken.set(`${component} ${start}`, { file, line, text, component, rules });
    }
    return [...broken.values()];
  }

  /** A rule goes by the words of its `// rule:` comment, or by the text of its statement. */
  #statementsOf(rule: string): PlacedStatement[] {
    const found = this.#statements.filter(
      (statement) => statement.rule === rule || withoutSpaces(statement.text) === withoutSpaces(rule),
    );
    if (found.length > 0) return found;
    const known = [...new Set(this.#statements.flatMap((statement) => statement.rule ?? []))];
    const advice = known.length
      ? `Its rules are: ${known.map((words) => `"${words}"`).join(", ")}`
      : "Name one with a `// rule: words` comment, or give the text of a statement";
    throw new InputError(`The circuit has no rule "${rule}". ${advice}`);
  }

  /** The statements that create a component or feed it, then those that do so for its parent, and so on. */
  #callersOf(component: string): PlacedStatement[] {
    if (!component) return [];
    const [parent, member] = splitPath(component);
    const callLine = this.#callLines.get(withoutIndices(component));
    const name = withoutIndices(member).replaceAll("$", "\\$");
    const assigns = new RegExp(`^(component )?${name}(?![\\w$])(?!.*(===|==>|-->))|(==>|-->) ?${name}[.[]`);
    const callers = this.#statements.filter(
      ({ template, line, endLine, text }) =>
        template === this.#templates.get(parent) &&
        (callLine === undefined ? assigns.test(text) : line <= callLine && callLine <= endLine),
    );
    return [...callers, ...this.#callersOf(parent)];
  }
}

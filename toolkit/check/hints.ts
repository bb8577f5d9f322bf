// A hint is a signal that a prover chooses: one assigned with `<--`, or never assigned. `<==` forces all the others.
import { RuleError } from "../../prover/errors.js";
import type { Values } from "../forge/constraints.js";
import type { Forger } from "../forge/forger.js";
import { HINT, type PlacedStatement } from "../forge/instrument.js";
import { type Signal, splitPath } from "../forge/signal-table.js";
import type { System } from "./system.js";

export interface Hint {
  wire: number;
  name: string;
  /** The statement that assigns it or, failing that, declares it. */
  statement: PlacedStatement | undefined;
}

const INNERMOST_INDEX = /\[[^[\]]*\]/g;

function withoutIndices(text: string): string {
  const stripped = text.replace(INNERMOST_INDEX, "");
  return stripped === text ? text : withoutIndices(stripped);
}

/** `bits[i] <-- x` gives `bits`, and `(a, c[0].in) <-- (x, y)` gives `a` and `c.in`. */
function targetsOf({ text }: PlacedStatement): string[] {
  const sides = withoutIndices(text).matchAll(/([\w$.]+|\([^()]*\)) ?<--|--> ?([\w$.]+|\([^()]*\))/g);
  return [...sides].flatMap(([, left, right]) => (left ?? right)?.match(/[\w$.]+/g) ?? []);
}

/** Gives each signal a value that nothing would compute, and sees which still have it when the circuit has run. */
function unassignedWires(system: System, forger: Forger, input: unknown, honest: Values): number[] {
  const base = 0x5eedn << 200n;
  const zeros = [...honest.keys()].filter((wire) => honest[wire] === 0n && !system.isFixed(wire));
  try {
    const values = forger.run(input, new Map(zeros.map((wire) => [wire, base + BigInt(wire)])), { once: true });
    return zeros.filter((wire) => values[wire] === base + BigInt(wire));
  } catch (error) {
    if (error instanceof RuleError) return [];
    throw error;
  }
}

export interface HintSources {
  system: System;
  forger: Forger;
  signals: Signal[];
  statements: PlacedStatement[];
}

/** In wire order. An array counts whole, even if `<==` assigns part of it; a wrong guess only wastes a trial. */
export function findHints(
  { system, forger, signals, statements }: HintSources,
  input: unknown,
  honest: Values,
): Hint[] {
  const assigners = new Map<string, PlacedStatement>();
  for (const statement of statements.filter(({ text }) => HINT.test(text))) {
    for (const target of targetsOf(statement)) assigners.set(`${statement.template} ${target}`, statement);
  }
  const templates = new Map(signals.map(({ name, template }) => [splitPath(name)[0], template]));

  // A template assigns its own signals, the fields of its buses, and its components' inputs.
  const assignerOf = ({ name, template }: Signal): PlacedStatement | undefined => {
    const parts = name.split(".");
    const stems = withoutIndices(name).split(".");
    for (let from = parts.length - 1; from >= 0; from--) {
      const owner = templates.get(parts.slice(0, from).join(".")) ?? template;
      for (let to = parts.length; to > from; to--) {
        const statement = assigners.get(`${owner} ${stems.slice(from, to).join(".")}`);
        if (statement) return statement;
      }
    }
    return undefined;
  };
  const declarationOf = ({ name, template }: Signal): PlacedStatement | undefined => {
    const stems = withoutIndices(name).split(".").reverse();
    const own = statements.filter((statement) => statement.template === template);
    return stems.map((stem) => own.find(({ text }) => text.split(/[^\w$]/).includes(stem))).find(Boolean);
  };

  const unassigned = new Set(unassignedWires(system, forger, input, honest));
  const known = new Map<string, PlacedStatement | undefined>();
  return signals.flatMap((signal): Hint[] => {
    const { wire, name, template } = signal;
    if (system.isFixed(wire)) return [];
    const array = `${template} ${name.replace(/(\[\d+\])+$/, "")}`;
    if (!known.has(array)) known.set(array, assignerOf(signal));
    const statement = known.get(array);
    if (statement) return [{ wire, name, statement }];
    return unassigned.has(wire) ? [{ wire, name, statement: declarationOf(signal) }] : [];
  });
}

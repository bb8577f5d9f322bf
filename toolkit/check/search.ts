import { reduce, type Values } from "../forge/constraints.js";
import type { Overrides } from "../forge/forger.js";
import type { Forced } from "./forced.js";
import type { Hint } from "./hints.js";
import { type Direction, freeDirections } from "./null-space.js";
import type { System } from "./system.js";
import type { Solution, Start, Trials } from "./trials.js";

/** Two valid witnesses of one input, whose outputs differ. */
export interface Finding extends Start, Solution {}

const MAX_FINDINGS = 10;
/** A library's statement runs thousands of times in the same way, so a few of its hints stand for the rest. */
const LIBRARY_SAMPLES = 3;
/** For a hint that is free, but that changes an output only when it crosses a threshold. */
const LEAPS = [1, 2, 3, 4, 5, 6, 7, 11, 15, 23, 31, 47, 63, 127].flatMap((bits) => [
  1n << BigInt(bits),
  -1n << BigInt(bits),
]);
const MAX_INPUTS_COPIED = 8;
/** About how many runs of the witness program take as long as one null space. */
const NULL_SPACE_COST = 3;

/** Looks for second witnesses, and keeps one for each statement at fault. */
export class Search {
  readonly findings: Finding[] = [];
  /** Whether a null space was given up on. */
  entangled = false;
  readonly #system: System;
  readonly #trials: Trials;
  readonly #hints: Map<number, Hint>;
  readonly #blamed = new Set<Hint["statement"]>();

  constructor(system: System, trials: Trials, hints: Hint[]) {
    this.#system = system;
    this.#trials = trials;
    this.#hints = new Map(hints.map((hint) => [hint.wire, hint]));
  }

  /** Steps along each direction that the Jacobian leaves free. */
  followNullSpace(start: Start, forced: Forced): void {
    this.#trials.count += NULL_SPACE_COST;
    const directions = freeDirections(this.#system, start.honest, forced, this.#unforced(forced));
    if (!directions) this.entangled = true;
    const idle: Direction[] = [];
    for (const direction of directions ?? []) {
      const { lead, moves } = direction;
      if (![...moves.keys()].some((wire) => this.#system.isOutput(wire))) idle.push(direction);
      else if (this.#isOpen(lead) && !this.#step(start, [direction]) && moves.size > 1) this.#vary(start, lead);
    }
    // An output may still follow these at second order, as x * y does at 0, or in a jump, as a comparison does.
    const leads = idle.map(({ lead }) => lead);
    for (const wire of this.#sample(leads, start.honest)) this.#vary(start, wire);
    const open = idle.filter(({ lead }) => this.#isOpen(lead));
    if (open.length > 1) this.#step(start, open);
  }

  /** Moves hints by whole steps. The Jacobian cannot see those of a value that is split into bits. */
  varyHints(start: Start, forced: Forced): void {
    for (const wire of this.#sample(this.#unforced(forced), start.honest)) this.#vary(start, wire);
  }

  #unforced(forced: Forced): number[] {
    return [...this.#hints.keys()].filter((wire) => !forced[wire]);
  }

  #isOpen(wire: number): boolean {
    return this.findings.length < MAX_FINDINGS && !this.#blamed.has(this.#hints.get(wire)?.statement);
  }

  /** Each statement's first hint, then each one's second, and so on, so that a cut-off run has tried them all. */
  #sample(wires: number[], honest: Values): number[] {
    const counts = [new Map<unknown, number>(), new Map<unknown, number>()] as const;
    const ranked = wires.flatMap((wire) => {
      const statement = this.#hints.get(wire)?.statement;
      const seen = counts[honest[wire] === 0n ? 0 : 1];
      const rank = seen.get(statement) ?? 0;
      seen.set(statement, rank + 1);
      if (!statement?.library) return [{ wire, rank }];
      return rank < LIBRARY_SAMPLES ? [{ wire, rank: rank + 0.5 }] : [];
    });
    return ranked.sort((a, b) => a.rank - b.rank).map(({ wire }) => wire);
  }

  #step(start: Start, directions: Direction[]): boolean {
    const overrides = new Map<number, bigint>();
    for (const [wire, amount] of directions.flatMap(({ moves }) => [...moves])) {
      if (this.#hints.has(wire))
        overrides.set(wire, reduce((overrides.get(wire) ?? (start.honest[wire] as bigint)) + amount));
    }
    return this.#try(start, overrides) === "differs";
  }

  #vary(start: Start, wire: number): void {
    const value = start.honest[wire] as bigint;
    const tried = new Set([value]);
    let isFree = false;
    const tryEach = (candidates: bigint[]): void => {
      for (const candidate of candidates.map(reduce)) {
        if (tried.has(candidate) || !this.#isOpen(wire)) continue;
        tried.add(candidate);
        if (this.#try(start, new Map([[wire, candidate]])) === "same") isFree = true;
      }
    };
    const isBit = this.#system.isBit(wire);
    tryEach(isBit ? [1n - value] : [value + 1n, value - 1n, 0n, -value]);
    if (isBit || !this.#isOpen(wire) || this.#hints.get(wire)?.statement?.library) return;
    const inputs = start.honest.slice(1 + this.#system.outputs, this.#system.inputsEnd).slice(0, MAX_INPUTS_COPIED);
    tryEach([...inputs, ...(isFree ? LEAPS.map((leap) => value + leap) : this.#trials.otherRoot(start, wire))]);
  }

  #try(start: Start, overrides: Overrides): "invalid" | "same" | "differs" {
    const solution = this.#trials.solve(start, overrides);
    if (!solution) return "invalid";
    const outputs = solution.values.slice(1, 1 + this.#system.outputs);
    if (outputs.every((value, index) => value === start.honest[index + 1])) return "same";
    const moved = [...solution.overrides.keys()];
    // A repair may lean on a fault that is already known.
    if (moved.every((wire) => this.#isOpen(wire))) {
      this.findings.push({ ...start, ...solution });
      for (const wire of moved) this.#blamed.add(this.#hints.get(wire)?.statement);
    }
    return "differs";
  }
}

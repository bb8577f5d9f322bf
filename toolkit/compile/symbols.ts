import type { SignalShape } from "../../prover/witness/circuit-info.js";

/** A line of circom's .sym file. They come in this order: outputs, public inputs, private inputs, the rest. */
export interface SignalSymbol {
  /** Without the leading `main.`: `salt`, `hash.inputs[2]`. */
  name: string;
  /** -1 if the optimiser removed the signal. */
  wire: number;
  /** Which instance of a template declares it. */
  instance: number;
}

export function parseSymbols(sym: string, limit?: number): SignalSymbol[] {
  return sym
    .split("\n", limit)
    .filter(Boolean)
    .map((line) => {
      const [, wire, instance, name = ""] = line.split(",");
      return { name: name.slice("main.".length), wire: Number(wire), instance: Number(instance) };
    });
}

/** Recovers declarations from the names of their values: `a[0]`, `a[1]`, `p.x` give `a[2]` and `p {x}`. */
export function shapesOf(names: string[]): SignalShape[] {
  const shapes: SignalShape[] = [];
  for (const path of names) {
    let members = shapes;
    path.split(".").forEach((part, depth, parts) => {
      const [name = "", ...indices] = part.split("[");
      const shape = members.find((member) => member.name === name) ?? { name, dimensions: [] };
      if (!members.includes(shape)) members.push(shape);
      // Values come in order, so the last one seen has the highest indices.
      shape.dimensions = indices.map((index) => Number.parseInt(index, 10) + 1);
      if (depth < parts.length - 1) members = shape.fields ??= [];
    });
  }
  return shapes;
}

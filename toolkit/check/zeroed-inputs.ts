import { groupSignals, type SignalShape, type SignalValue } from "../../prover/witness/circuit-info.js";
import type { Values } from "../forge/constraints.js";

function sizeOf({ dimensions, fields }: SignalShape): number {
  const each = fields?.reduce((sum, field) => sum + sizeOf(field), 0) ?? 1;
  return dimensions.reduce((product, length) => product * length, each);
}

/** Which values to set to 0, the likeliest to meet a 0/0 first. */
function* choices(shapes: SignalShape[], values: Values): Generator<(place: number) => boolean> {
  const owners = shapes.flatMap((shape, index) => Array<number>(sizeOf(shape)).fill(index));
  yield () => true;
  for (const one of shapes.keys()) yield (place) => owners[place] === one;
  for (const one of shapes.keys()) yield (place) => owners[place] !== one;
  for (const one of shapes.keys()) {
    for (let other = 0; other < one; other++) yield (place) => owners[place] === one || owners[place] === other;
  }
  for (const one of owners.keys()) if (values[one] !== 0n) yield (place) => place === one;
}

/** The input with some of its values at 0, in each way once. `values` are in wire order. */
export function* zeroedInputs(shapes: SignalShape[], values: Values): Generator<Record<string, SignalValue<bigint>>> {
  const seen = new Set([values.join()]);
  for (const isZeroed of choices(shapes, values)) {
    const zeroed = values.map((value, place) => (isZeroed(place) ? 0n : value));
    if (seen.size < seen.add(zeroed.join()).size) yield groupSignals(shapes, zeroed);
  }
}

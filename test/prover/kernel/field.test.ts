import { Field } from "@noble/curves/abstract/modular.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BASE_MODULUS as q, SCALAR_MODULUS as r, readElement } from "../../../prover/groth16/bn254.js";
import { compileAssembly } from "../../../prover/kernel/build/build-kernel.js";
import { createMemory, Kernel, PAIR_BYTES } from "../../../prover/kernel/kernel.js";
import { RADIX } from "../../../prover/kernel/limbs.js";
import { packagePath } from "../../../prover/package-path.js";

const wasm = await compileAssembly(packagePath("test/prover/kernel/assembly/fields.ts"));
const kernel = new Kernel(await WebAssembly.compile(wasm as BufferSource), createMemory(), 2 ** 16);
const routines = kernel.exports as any;
const signedWords = (address: number) => new Int32Array(kernel.memory.buffer, address, PAIR_BYTES / 4);

/** An element is its nine limbs, so that tests reach limbs that are negative or not yet carried. */
type Limbs = number[];
const numberOf = (limbs: Limbs) => limbs.reduceRight((sum, limb) => (sum << 29n) + BigInt(limb), 0n);
const limbsOf = (value: bigint): Limbs =>
  Array.from({ length: 9 }, (_, i) => Number(i < 8 ? BigInt.asUintN(29, value >> BigInt(29 * i)) : value >> 232n));

/** Writes consecutive pairs, from each lane's list of elements. */
function write(lanes: Limbs[][]) {
  const address = kernel.reserve(lanes[0]!.length * PAIR_BYTES);
  for (const [lane, elements] of lanes.entries()) {
    for (const [index, limbs] of elements.entries()) {
      for (const [i, limb] of limbs.entries()) signedWords(address + index * PAIR_BYTES)[2 * i + lane] = limb;
    }
  }
  return address;
}
const read = (pair: number, lane: number): Limbs => [...signedWords(pair)].filter((_, word) => word % 2 === lane);

/** Up to `times`·p in size: multiples of p and their neighbours, limbs at their limits, and anything between. */
function element(p: bigint, times: number) {
  const top = Math.floor(Number(p >> 232n) * times) - 2;
  const limb = fc.oneof(fc.constantFrom(0, 2 ** 29 - 1, 2 ** 29 + 4, -4), fc.integer({ min: 0, max: 2 ** 29 }));
  const whole = Math.floor(times);
  const carried = fc.oneof(
    fc
      .tuple(fc.integer({ min: -whole, max: whole }), fc.bigInt(-1n, 1n))
      .map(([multiple, offset]) => limbsOf(BigInt(multiple) * p + offset)),
    fc
      .tuple(fc.array(limb, { minLength: 8, maxLength: 8 }), fc.integer({ min: -top, max: top }))
      .map(([low, high]) => [...low, high]),
    fc.constant([...Array(8).fill(2 ** 29 + 4), top]),
  );
  // The kernel negates a point's y limb by limb.
  return fc.oneof(
    carried,
    carried.map((limbs) => limbs.map((value) => -value)),
  );
}

type Model = (divide: (product: bigint) => bigint, ...operands: bigint[][]) => bigint[];
const times2 = ([a0, a1]: bigint[], [b0, b1]: bigint[]) => [a0! * b0! - a1! * b1!, a0! * b1! + a1! * b0!];
const times = (a: bigint[], b: bigint[]) => (a.length === 2 ? times2(a, b) : [a[0]! * b[0]!]);
const mul: Model = (divide, a, b) => times(a!, b!).map(divide);
const mulSub: Model = (divide, a, b, c) => times(a!, b!).map((part, i) => divide(part) - c![i]!);
const mulAdd: Model = (divide, a, b, c) => times(a!, b!).map((part, i) => divide(part) + c![i]!);
const square: Model = (divide, a) => times(a!, a!).map(divide);
const squareSubSub: Model = (divide, a, b, c) => times(a!, a!).map((part, i) => divide(part) - b![i]! - c![i]!);
const norm: Model = (divide, a) => [divide(a![0]! ** 2n + a![1]! ** 2n)];

// The routine, its modulus, elements in an operand, each operand's size in multiples of p, and its meaning.
const ROUTINES: [string, bigint, number, number[], Model][] = [
  ["fqMul", q, 1, [8, 8], mul],
  ["fqMulSub", q, 1, [8, 8, 3], mulSub],
  ["fqSquare", q, 1, [8], square],
  ["fqSquareSubSub", q, 1, [8, 1.5, 1.5], squareSubSub],
  ["fq2MulSub", q, 2, [4, 8, 3], mulSub],
  ["fq2SquareSubSub", q, 2, [4, 1.5, 1.5], squareSubSub],
  ["fqNorm", q, 2, [4], norm],
  ["frMul", r, 1, [72, 1], mul],
  ["frMulAdd", r, 1, [2, 1, 2], mulAdd],
];

describe("field arithmetic", () => {
  it.each(ROUTINES)("%s agrees with bigints in both lanes, within its bounds", (name, p, parts, sizes, model) => {
    const field = Field(p);
    const overRadix = field.inv(field.create(RADIX));
    const operands = fc.tuple(
      ...sizes.map((size) => fc.array(element(p, size), { minLength: parts, maxLength: parts })),
    );
    const property = fc.property(operands, operands, (...lanes) =>
      kernel.withScratch(() => {
        const out = kernel.reserve(2 * PAIR_BYTES);
        routines[name](out, ...sizes.map((_, index) => write(lanes.map((lane) => lane[index]!))));
        for (const [lane, inputs] of lanes.entries()) {
          const expected = model((product) => product * overRadix, ...inputs.map((input) => input.map(numberOf)));
          for (const [part, value] of expected.entries()) {
            const limbs = read(out + part * PAIR_BYTES, lane);
            expect(field.create(numberOf(limbs))).toBe(field.create(value));
            expect(limbs).toEqual(limbsOf(numberOf(limbs)));
            expect(Math.abs(Number(numberOf(limbs)) / Number(p))).toBeLessThan(p === q ? 1.1 : 1.5);
          }
        }
      }),
    );
    fc.assert(property, { numRuns: 200 });
  });

  it("adds and subtracts exactly, and keeps limbs small", () => {
    const property = fc.property(element(q, 30), element(q, 30), (a, b) =>
      kernel.withScratch(() => {
        const [out, left, right] = [write([[a], [a]]), write([[a], [b]]), write([[b], [a]])];
        routines.pairAdd(out, left, right);
        routines.pairSub(left, left, right);
        const results = [read(out, 0), read(left, 0), read(left, 1)];
        expect(results.map(numberOf)).toEqual([
          numberOf(a) + numberOf(b),
          numberOf(a) - numberOf(b),
          numberOf(b) - numberOf(a),
        ]);
        expect(results.flatMap((limbs) => limbs.slice(0, 8)).every((limb) => limb >= -4 && limb <= 2 ** 29 + 4)).toBe(
          true,
        );
      }),
    );
    fc.assert(property);
  });

  it("inverts both lanes, and gives zero if either is a multiple of q", () => {
    const Fq = Field(q);
    const property = fc.property(element(q, 4), element(q, 4), (a, b) =>
      kernel.withScratch(() => {
        const pair = write([[a], [b]]);
        routines.fqInvert(pair, pair);
        const values = [a, b].map((limbs) => Fq.create(numberOf(limbs)));
        const expected = values.map((value) => (values.includes(0n) ? 0n : Fq.div(Fq.create(RADIX ** 2n), value)));
        expect([0, 1].map((lane) => Fq.create(numberOf(read(pair, lane))))).toEqual(expected);
      }),
    );
    fc.assert(property, { numRuns: 500 });
  });

  it("packs any multiple of p away, and unpacks what it packed", () => {
    const property = fc.property(element(r, 8), (limbs) =>
      kernel.withScratch(() => {
        const [pair, packed] = [write([[limbs], [limbs]]), kernel.reserve(32)];
        routines.packLane(packed, pair + 4, routines.FR_MODULUS.value);
        expect(readElement(kernel.bytes(packed, 32))).toBe(Field(r).create(numberOf(limbs)));
        routines.unpackLane(pair, packed);
        expect(read(pair, 0)).toEqual(limbsOf(Field(r).create(numberOf(limbs))));
      }),
    );
    fc.assert(property);
  });
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { u32Bytes } from "../../../prover/groth16/binfile.js";
import { elementBytes, Fr, SCALAR_MODULUS as r, readElement } from "../../../prover/groth16/bn254.js";
import { loadKey, scratchBytes } from "../../../prover/groth16/loaded-key.js";
import { Meeting, meetingBytes } from "../../../prover/groth16/meeting.js";
import { quotientSteps } from "../../../prover/groth16/quotient.js";
import { allocate, compileKernel, createMemory, Kernel, SCALAR_BYTES } from "../../../prover/kernel/kernel.js";
import { quotient, scalar, scalarRun } from "./reference.js";

const module = await compileKernel();

type Entry = [matrix: number, row: number, wire: number, coefficient: bigint];

function expectQuotient(domainSize: number, witness: bigint[], entries: Entry[]) {
  const wires = witness.length;
  const coefficients = Buffer.concat(
    entries.flatMap(([matrix, row, wire, value]) => [
      u32Bytes(matrix, row, wire),
      elementBytes(Fr.create(value << 512n)),
    ]),
  );
  const none = new Uint8Array();
  const points = { alpha1: none, beta2: none, delta2: none, a: none, b2: none, c: none, h: none };
  const kernel = new Kernel(module, createMemory(), scratchBytes({ wires, domainSize }));
  const key = loadKey(kernel, { wires, publicCount: 0, domainSize, coefficients, ...points } as any);
  const meeting = new Meeting(kernel, allocate(kernel.memory, meetingBytes(domainSize)), domainSize);
  const staged = kernel.stage(Buffer.concat(witness.map(elementBytes)));
  expect(meeting.cooperate(quotientSteps(kernel, key, staged, meeting, 1 + (wires % 8)))).toBe(true);

  const rows = [0, 1].map(() => Array<bigint>(domainSize).fill(0n));
  for (const [matrix, row, wire, value] of entries) rows[matrix]![row]! += value * witness[wire]!;
  const expected = quotient(rows[0]!, rows[1]!);
  const wrongRow = expected.findIndex((value, row) => {
    const reversed = Number.parseInt([...(row + domainSize).toString(2)].reverse().join(""), 2) >> 1;
    const prepared = kernel.bytes(meeting.quotient + reversed * SCALAR_BYTES, SCALAR_BYTES);
    return Fr.create((prepared[38] ? -1n : 1n) * (readElement(prepared) / 2n)) !== value;
  });
  expect(wrongRow).toBe(-1);
}

it("agrees with the reference on any small system", () => {
  const system = fc
    .tuple(fc.integer({ min: 1, max: 5 }), fc.array(scalar, { minLength: 1, maxLength: 9 }))
    .chain(([power, witness]) => {
      const entry = fc.tuple(fc.nat(1), fc.nat(2 ** power - 1), fc.nat(witness.length - 1), scalar);
      return fc.tuple(fc.constant(2 ** power), fc.constant(witness), fc.array(entry, { maxLength: 80, size: "max" }));
    });
  fc.assert(
    fc.property(system, (parts) => expectQuotient(...parts)),
    { numRuns: 60 },
  );
});

it("sums a row of thousands of terms", () => {
  const entries = scalarRun(9000, 3n).map((value, index): Entry => [index % 3 ? 0 : 1, 1, index % 7, value]);
  expectQuotient(4, scalarRun(7, 4n), entries);
});

// Unreduced values grow with each layer of the transform, so a fault in the bounds shows only on large domains.
it.each([9, 10, 13, 16])("agrees with the reference on a domain of 2^%i", (power) => {
  const witness = scalarRun(1001, BigInt(power));
  const entries = Array.from({ length: 2 ** (power + 1) }, (_, i): Entry => [i % 2, i >> 1, (i * i) % 1001, BigInt(i)]);
  expectQuotient(2 ** power, witness, entries);
});

it("agrees with the reference when every row is r - 1, so that sums grow fastest", () => {
  const entries = Array.from({ length: 2 ** 13 }, (_, i): Entry => [i % 2, i >> 1, 0, 1n]);
  expectQuotient(2 ** 12, [r - 1n], entries);
});

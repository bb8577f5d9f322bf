// Every base is a known multiple of the generator, so each expected sum is one multiple of it.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { elementBytes, Fr, SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { exportPoint, multiplyPoint } from "../../../prover/groth16/prove.js";
import { chooseShape, type TableShape } from "../../../prover/groth16/tables.js";
import { fixedBaseMultiplier } from "../../../prover/kernel/fixed-base.js";
import {
  affineBytes,
  compileKernel,
  createMemory,
  Kernel,
  projectiveBytes,
  SCALAR_BYTES,
} from "../../../prover/kernel/kernel.js";
import { denseScalar, multipleOfGenerator, scalar, scalarRun, zkeyPoint } from "./reference.js";

const kernel = new Kernel(await compileKernel(), createMemory(), 2 ** 26);
const { exports } = kernel;

function shapeOf(bits: number, maxRows: number): TableShape {
  const windows = Math.ceil(254 / bits);
  const passes = Math.ceil(windows / maxRows);
  return { bits, passes, rows: Math.ceil(windows / passes) };
}
const shape = fc
  .tuple(fc.integer({ min: 2, max: 16 }), fc.constantFrom(1, 2, 5, 254))
  .map(([bits, maxRows]) => shapeOf(bits, maxRows));

describe.each([1, 2] as const)("G%i", async (group) => {
  const generatorTimes = await fixedBaseMultiplier(group);

  function msm(logs: bigint[], scalars: bigint[], { bits, rows, passes }: TableShape) {
    const count = logs.length;
    exports.selectGroup(group);
    const points = kernel.reserve(count * affineBytes(group));
    expect(exports.importPoints(points, kernel.stage(generatorTimes(logs)), count)).toBeTruthy();
    const table = kernel.reserve(count * rows * affineBytes(group));
    exports.fillTable(table, points, count, rows, bits * passes);
    const prepared = kernel.reserve(count * SCALAR_BYTES);
    expect(exports.prepareScalars(prepared, kernel.stage(...scalars.map(elementBytes)), count)).toBe(-1);
    const indices = kernel.stage(new Uint8Array(Uint32Array.from(logs.keys()).buffer));
    const total = kernel.reserve(projectiveBytes(group));
    const part = kernel.reserve(projectiveBytes(group));
    // As two threads would divide it; every other time, the first takes it all.
    const cut = count % 2 ? 1 : (count % 7) / 7;
    exports.msm(total, table, indices, count, prepared, bits, rows, passes, 0, cut);
    exports.msm(part, table, indices, count, prepared, bits, rows, passes, cut, 1);
    exports.addPoints(total, total, part);
    return total;
  }

  function expectSum(logs: bigint[], scalars: bigint[], tableShape: TableShape) {
    const sum = logs.reduce((total, log, index) => total + log * scalars[index]!, 0n);
    const actual = kernel.withScratch(() => exportPoint(kernel, group, msm(logs, scalars, tableShape)));
    expect(actual).toEqual(multipleOfGenerator(group, sum));
  }

  function expectSums(terms: fc.Arbitrary<[bigint, bigint][]>) {
    const property = fc.property(terms, shape, (pairs, tableShape) =>
      expectSum(
        pairs.map(([log]) => log),
        pairs.map(([, value]) => value),
        tableShape,
      ),
    );
    fc.assert(property, { numRuns: 25 });
  }

  it("multiplies the generator as the reference does", () => {
    const property = fc.property(fc.array(scalar, { maxLength: 5 }), (scalars) => {
      expect(Buffer.from(generatorTimes(scalars))).toEqual(Buffer.concat(scalars.map((k) => zkeyPoint(group, k))));
    });
    fc.assert(property, { numRuns: 15 });
  });

  it("sums any bases with any scalars, for any shape of table", () => {
    expectSums(fc.array(fc.tuple(denseScalar, scalar), { maxLength: 40, size: "max" }));
  });

  it("handles P + P and P - P at every depth", () => {
    const log = fc.constantFrom(1n, 2n, 4n, r - 1n, r - 2n, r - 4n);
    const repeated = fc.constantFrom(1n, 2n, 3n, r - 1n, 2n ** 200n + 77n, r - 2n ** 200n - 77n);
    expectSums(fc.array(fc.tuple(log, repeated), { minLength: 2, maxLength: 60, size: "max" }));
  });

  it("reaches infinity", () => {
    const cancelled = fc.array(fc.tuple(denseScalar, scalar), { maxLength: 9 }).map((pairs) => {
      const sum = pairs.reduce((total, [log, value]) => total + log * value, 0n);
      return [...pairs, [1n, Fr.create(-sum)]] as [bigint, bigint][];
    });
    expectSums(cancelled);
  });

  it.each([1, 254])("sums many batches of scalars that are mostly 0 and 1, with up to %i rows", (maxRows) => {
    const logs = scalarRun(3001, 5n);
    const scalars = scalarRun(3001, 6n).map((value, index) => (index % 50 === 0 ? value : value & 1n));
    expectSum(logs, scalars, chooseShape(60 * 254 + 1500, maxRows));
  });

  it("sums many batches of full scalars, and of one point", () => {
    expectSum(scalarRun(1500, 7n), scalarRun(1500, 8n), chooseShape(1500 * 254, 254));
    expectSum(Array(1500).fill(9n), Array(1500).fill(r - 12345n), chooseShape(1500 * 254, 1));
  });

  it("multiplies one point, which may be infinity", () => {
    const property = fc.property(scalar, scalar, (log, factor) =>
      kernel.withScratch(() => {
        const product = kernel.reserve(projectiveBytes(group));
        multiplyPoint(kernel, product, msm([1n], [log], shapeOf(6, 1)), factor);
        expect(exportPoint(kernel, group, product)).toEqual(multipleOfGenerator(group, log * factor));
      }),
    );
    fc.assert(property, { numRuns: 40 });
  });

  it("refuses a point that is off the curve, and a scalar of r or more", () => {
    kernel.withScratch(() => {
      const packed = generatorTimes([3n, 4n, 5n]);
      packed[packed.length - 20]! ^= 1;
      exports.selectGroup(group);
      expect(exports.importPoints(kernel.reserve(3 * affineBytes(group)), kernel.stage(packed), 3)).toBeFalsy();
      for (const value of [r, r + 1n, 2n ** 256n - 1n]) {
        const values = kernel.stage(...[r - 1n, value].map(elementBytes));
        expect(exports.prepareScalars(kernel.reserve(2 * SCALAR_BYTES), values, 2)).toBe(1);
      }
    });
  });
});

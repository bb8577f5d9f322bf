import fc from "fast-check";
import { expect, it } from "vitest";
import { divide } from "../../../prover/groth16/shares.js";

const jobs = (...costs: number[]) => costs.map((cost) => ({ cost, overhead: 10 }));
const rounded = (shares: number[][][]) => shares.map((share) => share.flat().map((bound) => Math.round(100 * bound)));

it("covers each job exactly once", () => {
  const cost = fc.oneof(fc.nat(3), fc.nat(1e7));
  const anyJobs = fc.array(fc.record({ cost, overhead: fc.nat(500) }), { minLength: 1, maxLength: 3 });
  const property = fc.property(anyJobs, cost, fc.integer({ min: 1, max: 8 }), (list, preparation, threads) => {
    const shares = divide(list, preparation, threads);
    expect(shares).toHaveLength(threads);
    for (const job of list.keys()) {
      let reached = 0;
      for (const [start, end] of shares.map((share) => share[job]!)) {
        expect(start).toBe(reached);
        expect(end).toBeGreaterThanOrEqual(start);
        reached = end;
      }
      expect(reached).toBe(1);
    }
  });
  fc.assert(property, { numRuns: 300 });
});

it("cuts where the threads end together", () => {
  expect(rounded(divide(jobs(300, 400, 200), 100, 2))).toEqual([
    [0, 100, 0, 50, 0, 0],
    [100, 100, 50, 100, 0, 100],
  ]);
});

it("gives a thread that comes after the preparation what it has time for", () => {
  // 220 + 10 + 100 on the first thread, and 120 + 10 + 200 on the second.
  expect(rounded(divide(jobs(100, 100, 300), 120, 2)).map((share) => share.slice(4))).toEqual([
    [0, 33],
    [33, 100],
  ]);
});

it("divides the last job alike among threads that prepare it together", () => {
  expect(rounded(divide(jobs(10, 10, 300), 600, 3)).map((share) => share.slice(4))).toEqual([
    [0, 33],
    [33, 67],
    [67, 100],
  ]);
});

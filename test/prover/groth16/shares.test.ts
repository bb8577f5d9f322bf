import fc from "fast-check";
import { expect, it } from "vitest";
import { divide } from "../../../prover/groth16/shares.js";

function job(costs: number[], overhead: number) {
  const costBefore = new Float64Array(costs.length + 1);
  for (const [index, cost] of costs.entries()) costBefore[index + 1] = costBefore[index]! + cost;
  return { costBefore, overhead: () => overhead };
}

it("gives every base to exactly one thread", () => {
  const jobs = fc.array(fc.tuple(fc.array(fc.nat(30), { maxLength: 40 }), fc.nat(500)), { maxLength: 3 });
  const property = fc.property(jobs, fc.integer({ min: 1, max: 8 }), (specifications, threads) => {
    const shares = divide(
      specifications.map(([costs, overhead]) => job(costs, overhead)),
      threads,
    );
    expect(shares).toHaveLength(threads);
    for (const [index, [costs]] of specifications.entries()) {
      const taken = shares.flatMap((share) => [...costs.keys()].slice(...share[index]!));
      expect(taken).toEqual([...costs.keys()]);
    }
  });
  fc.assert(property, { numRuns: 300 });
});

it("cuts where the threads end together", () => {
  // 300 + 10 + 50 + 10 on the first thread, and 50 + 10 + 300 + 10 on the second.
  const [first, second] = divide(
    [job(Array(100).fill(3), 10), job(Array(100).fill(1), 10), job(Array(300).fill(1), 10)],
    2,
  );
  expect(first!.flat()).toEqual([0, 100, 0, 50, 0, 0]);
  expect(second!.flat()).toEqual([100, 100, 50, 100, 0, 300]);
});

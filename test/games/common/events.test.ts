import type { JsonRpcApiProvider } from "ethers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { blocksAround, readLogs } from "../../../games/common/events.js";

/** A node with a log in each of `blocks`, which refuses a query of too many blocks or results. */
function cappedNode(blocks: number[], caps: { blocks: number; results: number }) {
  const node = {
    requests: 0,
    async getLogs({ fromBlock, toBlock }: { fromBlock: number; toBlock: number }) {
      node.requests++;
      const found = blocks.filter((block) => block >= fromBlock && block <= toBlock);
      if (toBlock - fromBlock >= caps.blocks || found.length > caps.results) throw new Error("too much");
      return found;
    },
  };
  return node as typeof node & JsonRpcApiProvider;
}

function nodeWithClock(timeOf: (block: number) => number) {
  const node = {
    requests: 0,
    async send(_: string, [block]: [string]) {
      node.requests++;
      return { number: block, timestamp: timeOf(Number(block)) };
    },
  };
  return node as typeof node & JsonRpcApiProvider;
}

test("logs come once each and in order, whatever the node's caps", async () => {
  const block = fc.nat(600);
  const caps = fc.record({ blocks: fc.integer({ min: 1, max: 700 }), results: fc.integer({ min: 1, max: 20 }) });
  const check = fc.asyncProperty(fc.uniqueArray(block, { size: "large" }), caps, block, block, async (...drawn) => {
    const [blocks, limits, fromBlock, toBlock] = drawn;
    blocks.sort((a, b) => a - b);
    const logs = await readLogs(cappedNode(blocks, limits), { address: "", fromBlock, toBlock });
    expect(logs).toEqual(blocks.filter((each) => each >= fromBlock && each <= toBlock));
  });
  await fc.assert(check);
});

test("a busy stretch does not slow the search of the rest", async () => {
  const node = cappedNode([1, 2, 3, 4], { blocks: 1e9, results: 1 });
  await readLogs(node, { address: "", fromBlock: 0, toBlock: 1e6 });
  expect(node.requests).toBeLessThan(600);
});

test("a node that refuses even one block is reported", async () => {
  const query = { address: "", fromBlock: 0, toBlock: 1e6 };
  await expect(readLogs(cappedNode([], { blocks: 0, results: 0 }), query)).rejects.toThrow("too much");
});

test("the blocks around a time hold the last one mined by then, however unevenly they came", async () => {
  const gaps = fc.array(fc.constantFrom(0, 0, 1, 12, 5000), { minLength: 1, maxLength: 300, size: "max" });
  const check = fc.asyncProperty(gaps, fc.nat(), fc.nat(2), async (gaps, pick, offset) => {
    let clock = 100;
    const times = gaps.map((gap) => (clock += gap));
    const time = times[pick % times.length]! + offset - 1;
    const range = { fromBlock: 0, toBlock: times.length - 1 };
    const { fromBlock, toBlock } = await blocksAround(
      nodeWithClock((block) => times[block]!),
      range,
      time,
    );
    const last = times.findLastIndex((each) => each <= time);
    expect(fromBlock).toBeLessThanOrEqual(Math.max(last, 0));
    expect(toBlock).toBeGreaterThanOrEqual(last);
    expect(toBlock - fromBlock).toBeLessThanOrEqual(8);
  });
  await fc.assert(check);
});

test.each([
  ["a steady chain", (block: number) => 12 * block, 5],
  ["one that stood still for years", (block: number) => block + (block > 9e6 ? 1e8 : 0), 40],
])("a time is found among ten million blocks of %s in a few requests", async (_, timeOf, most) => {
  const node = nodeWithClock(timeOf);
  const { fromBlock } = await blocksAround(node, { fromBlock: 0, toBlock: 1e7 }, timeOf(7_654_321));
  expect(7_654_321 - fromBlock).toBeLessThanOrEqual(8);
  expect(node.requests).toBeLessThanOrEqual(most);
});

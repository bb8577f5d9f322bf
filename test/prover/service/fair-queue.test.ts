import { expect, test } from "vitest";
import { FairQueue } from "../../../prover/service/fair-queue.js";

const never = () => new AbortController().signal;

async function order(tasks: [lane: string, cost: number, count: number][]) {
  const queue = new FairQueue(1);
  const started: string[] = [];
  const runs = tasks.flatMap(([lane, cost, count]) =>
    Array.from({ length: count }, () => queue.run(lane, cost, never(), async () => started.push(lane))),
  );
  await Promise.all(runs);
  return started.join("");
}

test("small tasks pass large ones that came first, and the large ones still get their share of the time", async () => {
  expect(
    await order([
      ["L", 40, 4],
      ["s", 10, 8],
    ]),
  ).toBe("LsssLssssLsL");
});

test("a lane that was idle cannot then hold up a busy one", async () => {
  const queue = new FairQueue(1);
  const started: string[] = [];
  const run = (lane: string) => queue.run(lane, 1, never(), async () => started.push(lane));
  await run("a");
  for (let i = 0; i < 50; i++) await run("b");
  started.length = 0;
  await Promise.all([..."bbbaaa"].map(run));
  expect(started.join("")).toBe("bababa");
});

test("an abandoned task leaves its lane at once, but holds a slot that it is running in", async () => {
  const queue = new FairQueue(1);
  const caller = new AbortController();
  const started: string[] = [];
  let finish!: () => void;
  const running = queue.run("a", 1, caller.signal, () => new Promise<void>((resolve) => (finish = resolve)));
  const waiting = queue.run("a", 1, caller.signal, async () => started.push("abandoned"));
  const other = queue.run("a", 1, never(), async () => started.push("other"));
  expect(queue.waiting("a")).toBe(2);

  caller.abort(new Error("gone"));
  await expect(Promise.any([running, waiting])).rejects.toMatchObject({
    errors: [new Error("gone"), new Error("gone")],
  });
  expect([queue.waiting("a"), started]).toEqual([1, []]);

  finish();
  await other;
  expect(started).toEqual(["other"]);
});

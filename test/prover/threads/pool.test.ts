import { expect, it, onTestFinished } from "vitest";
import { spawnWorker } from "../../../prover/threads/node-pool.js";
import { Pool, type PoolOptions } from "../../../prover/threads/pool.js";
import type { Thread } from "../../../prover/threads/seat.js";
import type { Request } from "../../../prover/threads/tasks.js";
import { verifiesWithSnarkjs } from "../../support/snarkjs.js";
import { keyFor, squaring } from "../small-circuit.js";

const files = await keyFor(squaring(200));
const input = { tag: 1, x: 2, unused: 3 };

/** A pool of real threads, whose requests are recorded and may be intercepted. */
async function watchedPool(options: PoolOptions) {
  const watch = {
    requests: [] as any[],
    intercept: (_request: Request, _thread: Thread): boolean => false,
  };
  const pool = new Pool((onAnswer, onCrash) => {
    const thread = spawnWorker(onAnswer, onCrash);
    const post = (request: Request) => {
      watch.requests.push(request);
      if (!watch.intercept(request, thread)) thread.post(request);
    };
    return { ...thread, post };
  }, options);
  onTestFinished(() => pool.close());
  const prover = await pool.load(files);
  const expectValid = async (result: unknown) =>
    expect(await verifiesWithSnarkjs(prover.verificationKey, await result)).toBe(true);
  const shares = () => watch.requests.filter(([name]) => name === "prove").map((request) => request[3]);
  return { pool, prover, watch, expectValid, shares };
}

const provesFor = (request: any, x: number) => request[0] === "prove" && request[2].input.x === x;

it("splits a lone proof over idle threads, and gives each proof one thread under load", async () => {
  const { prover, expectValid, shares } = await watchedPool({ threads: 3 });
  await expectValid(prover.prove(input));
  expect(shares().map(({ count }) => count)).toEqual([3, 3, 3]);
  await Promise.all([1, 2, 3].map(() => expectValid(prover.prove(input))));
  expect(shares().map(({ count }) => count)).toEqual([3, 3, 3, 1, 1, 1]);
});

it("replaces a crashed thread, and fails only its own proof", async () => {
  const { prover, watch, expectValid } = await watchedPool({ threads: 2 });
  watch.intercept = (request, thread) => provesFor(request, 13) && Boolean(thread.stop());
  const [before, doomed, after] = [1, 13, 2].map((x) => prover.prove({ ...input, x }));
  await Promise.all([
    expect(doomed).rejects.toMatchObject({ code: "prover_crashed" }),
    ...[before, after].map(expectValid),
  ]);
  await expect(prover.prove({ ...input, x: 13 })).rejects.toMatchObject({ code: "prover_crashed" });
  await expectValid(prover.prove(input));
});

it("frees a thread that waits for a step of one that crashed", async () => {
  const { prover, watch, expectValid } = await watchedPool({ threads: 2 });
  await expectValid(prover.prove(input));
  const { memory } = watch.requests.find(([name]) => name === "attach")[1];
  watch.intercept = (request: any, thread) => {
    if (!provesFor(request, 13) || request[3].index !== 0) return false;
    // The second word of a meeting counts the claimed steps.
    Atomics.add(new Int32Array(memory.buffer, request[3].meeting, 2), 1, 1);
    setTimeout(thread.stop, 200);
    return true;
  };
  await expect(prover.prove({ ...input, x: 13 })).rejects.toMatchObject({ code: "prover_crashed" });
  await expectValid(prover.prove(input));
});

it("replaces a stuck thread, even one that had part of a split proof", async () => {
  const { prover, watch, expectValid } = await watchedPool({ threads: 2, stuckAfterMs: 5000 });
  watch.intercept = (request: any) => provesFor(request, 13) && request[3].index === 1;
  await expect(prover.prove({ ...input, x: 13 })).rejects.toMatchObject({ code: "prover_stuck" });
  await expectValid(prover.prove(input));
});

it("withdraws a waiting proof whose caller gives up", async () => {
  const { prover, watch, expectValid } = await watchedPool({ threads: 1 });
  const controller = new AbortController();
  const [first, second] = [prover.prove(input), prover.prove({ ...input, x: 13 }, { signal: controller.signal })];
  controller.abort(new Error("gone"));
  await Promise.all([expect(second).rejects.toThrow("gone"), expectValid(first)]);
  expect(watch.requests.some((request) => provesFor(request, 13))).toBe(false);
});

it("builds tables by itself after a few proofs, and never for one", async () => {
  const { prover, watch, expectValid, shares } = await watchedPool({ threads: 1 });
  await expectValid(prover.prove(input));
  expect(watch.requests.some(([name]) => name === "fill")).toBe(false);
  while (!shares().at(-1).tables) await expectValid(prover.prove(input));
  expect(shares().length).toBeLessThan(20);
});

it("keeps all keys' tables within the budget, and takes back a closed key's part", async () => {
  const { pool, prover, expectValid, shares } = await watchedPool({ threads: 1, tableBudgetBytes: 500_000 });
  const rowsOf = async (own: typeof prover) => {
    await own.warm();
    await expectValid(own.prove(input));
    return shares().at(-1).tables?.a.rows;
  };
  const rows = await rowsOf(prover);
  expect(rows).toBeGreaterThan(1);
  expect(rows).toBeLessThan(500_000 / (200 * 72 * 4));
  expect(await rowsOf(await pool.load(files))).toBeUndefined();
  await prover.close();
  expect(await rowsOf(await pool.load(files))).toBe(rows);
});

it("leaves no witness in the key's memory", async () => {
  const { prover, watch, expectValid } = await watchedPool({ threads: 2 });
  const secret = { ...input, x: 0x0123456789abcdef0123456789abcdefn };
  await expectValid(prover.prove(secret));
  const memory = Buffer.from(watch.requests.find(([name]) => name === "attach")[1].memory.buffer);
  expect(memory.includes(Buffer.from("efcdab8967452301efcdab8967452301", "hex"))).toBe(false);
  expect(Buffer.from(files.witnessOf(secret)).includes(Buffer.from("efcdab8967452301efcdab8967452301", "hex"))).toBe(
    true,
  );
});

it("fails the proofs under way when it closes", async () => {
  const { pool, prover } = await watchedPool({ threads: 1 });
  const outcomes = Promise.allSettled([prover.prove(input), prover.prove(input)]);
  await pool.close();
  expect((await outcomes).map((outcome: any) => outcome.reason.code)).toEqual(["closed", "closed"]);
});

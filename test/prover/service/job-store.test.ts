import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { JobStore } from "../../../prover/service/embedded/job-store.js";

const error = { code: "broken_rule", message: "no" };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a result expires a fixed time after the job ends, however long it waited", () => {
  const store = new JobStore(10, 1000);
  store.add("a");
  vi.advanceTimersByTime(5000);
  expect(store.read("a")).toEqual({ status: "pending" });
  store.finish("a", { error });
  vi.advanceTimersByTime(999);
  expect(store.read("a")).toEqual({ status: "failed", error });
  vi.advanceTimersByTime(1);
  expect(store.read("a")).toBeUndefined();
});

test("a full store gives up a result that has been read, and no other", () => {
  const store = new JobStore(2, 1000);
  for (const id of ["a", "b"]) {
    store.add(id);
    store.finish(id, { error });
  }
  expect(() => store.add("c")).toThrow("Too many jobs");
  store.read("b");
  store.add("c");
  expect(["a", "b", "c"].map((id) => store.read(id)?.status)).toEqual(["failed", undefined, "pending"]);
});

import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ServiceClient } from "../../../prover/service/client.js";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import { buildCircuit } from "../../../toolkit/build/build-circuit.js";
import { findProject } from "../../../toolkit/build/project.js";
import { writeProject } from "../../support/circom-project.js";
import { builtCircuit } from "../../support/provers.js";
import { type Environment, eventually, expectValid, PROVE_RPS, rpsInput, testService } from "../../support/service.js";

// The witness of `spin` takes as long as its input asks, so a test can hold a thread for as long as it needs.
const source = writeProject({
  "circuits/spin.circom": `pragma circom 2.2.0;
    function count(n) { var i = 0; while (i != n) i++; return i; }
    template Spin() { signal input turns; signal output out; out <-- count(turns); (out - turns) * (out - turns) === 0; }
    component main = Spin();`,
});
const spin = await buildCircuit(findProject(dirname(dirname(source))), "spin");
const rps = await builtCircuit("rpsCommit");
const FOR_EVER = { turns: `${10n ** 30n}` };
const PROVE_SPIN = "/v1/circuits/spin/prove";

/** A service whose one thread, and the one place behind it, are taken for good. */
async function jammedService(environment: Environment) {
  const service = await testService(environment, { circuits: [rps, spin] });
  for (let i = 0; i < 2; i++) await service.call("/v1/jobs", { circuit: "spin", input: FOR_EVER });
  return service;
}

test("a full queue answers 429 at once, and a caller that hangs up frees its place", async () => {
  const { call, untilDepth } = await jammedService({ QUEUE_LIMIT: "2", PROOF_TIMEOUT_SECONDS: "600" });
  const leaving = new AbortController();
  const { signal } = leaving;
  const waiting = [1, 2].map((i) => call(PROVE_RPS, { input: rpsInput(i) }, { signal }).catch((error) => error.name));
  await untilDepth("rpsCommit", 2);

  const submit = (circuit: string, input: object) => call("/v1/jobs", { circuit, input });
  for (const { status, headers, body } of [
    await call(PROVE_RPS, { input: rpsInput(3) }),
    await call(`${PROVE_RPS}-batch`, { inputs: [rpsInput(3)] }),
    await submit("rpsCommit", rpsInput(3)),
  ]) {
    expect([status, headers.get("retry-after"), body.error.code]).toEqual([429, "1", "busy"]);
  }
  expect((await submit("spin", { turns: 1 })).status).toBe(202);
  expect((await call("/health")).status).toBe(200);

  leaving.abort();
  expect(await Promise.all(waiting)).toEqual(["AbortError", "AbortError"]);
  await untilDepth("rpsCommit", 0);
  expect((await submit("rpsCommit", rpsInput(3))).status).toBe(202);
});

test("a proof that misses its deadline answers 503 and leaves the queue", async () => {
  const { call, untilDepth } = await jammedService({ PROOF_TIMEOUT_SECONDS: "0.05" });
  const { status, headers, body } = await call(PROVE_RPS, { input: rpsInput(1) });
  expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
  expect(body.error.message).toBe("The proof was not ready within 0.05 s.");
  await untilDepth("rpsCommit", 0);
});

test("a job fails at its deadline, and its outcome expires", async () => {
  const environment = { JOB_TIMEOUT_SECONDS: "0.05", RESULT_TTL_SECONDS: "0.05" };
  const { call, metric } = await testService(environment, { circuits: [spin] });
  const { body } = await call("/v1/jobs", { circuit: "spin", input: FOR_EVER });
  await eventually(async () => expect((await call(`/v1/jobs/${body.id}`)).status).toBe(404));
  expect(await metric('sheepskin_proofs_total{circuit="spin",outcome="unavailable"}')).toBe(1);
});

test("a stuck thread is replaced, and fails only its own request", async () => {
  const { url, log } = await testService({ STUCK_THREAD_SECONDS: "5" }, { circuits: [spin] });
  const results = await new ServiceClient(url).circuit("spin").proveBatch([FOR_EVER, { turns: 3 }]);
  expect(results).toMatchObject([{ error: { code: "unavailable" } }, { signals: { out: "3" } }]);
  expect(log.join()).toContain("prover_stuck");
});

test("a small proof passes large ones that came before it", async () => {
  const order: string[] = [];
  const routes: RoutePlugin = (app, { prove }) => {
    app.get("/race", async (_request, reply) => {
      const run = (name: string, input: object) => prove(reply, name, input).then(() => order.push(name));
      return Promise.all([
        ...[1, 2, 3, 4, 5, 6, 7].map((i) => run("rpsCommit", rpsInput(i))),
        run("spin", { turns: 1 }),
      ]);
    });
  };
  const { call } = await testService({}, { circuits: [rps, spin], routes: [routes] });
  await call("/race");
  expect(order).toHaveLength(8);
  // Two large ones had started, and a circuit's first proof takes a second turn to be verified.
  expect(order.indexOf("spin")).toBeLessThan(5);
});

test("closing refuses new work, and finishes what was accepted", async () => {
  const steps = { arrived: false, released: false };
  const routes: RoutePlugin = (app, { prove }) => {
    app.get("/held", async (_request, reply) => {
      steps.arrived = true;
      await eventually(() => expect(steps.released).toBe(true));
      return prove(reply, "rpsCommit", rpsInput(1));
    });
  };
  const { url, call, close } = await testService({ DRAIN_TIMEOUT_SECONDS: "600" }, { routes: [routes] });
  onTestFinished(() => void Object.assign(steps, { released: true }));
  const client = new ServiceClient(url);
  const job = await client.circuit("rpsCommit").submit(rpsInput(2));
  const held = call("/held");
  await eventually(() => expect(steps.arrived).toBe(true));

  const closed = close();
  expect((await call("/health")).status).toBe(503);
  expect((await call(PROVE_SPIN, { input: {} })).body.error.message).toBe("The service is shutting down.");
  await expectValid("rpsCommit", await client.result(job));
  steps.released = true;
  await expectValid("rpsCommit", (await held).body);
  await closed;
});

test("a caller that still waits when the time to drain is up gets a 503, not a cut connection", async () => {
  const { call, untilDepth, close } = await jammedService({ PROOF_TIMEOUT_SECONDS: "600" });
  const waiting = call(PROVE_RPS, { input: rpsInput(1) });
  await untilDepth("rpsCommit", 1);
  const [{ status, body }] = await Promise.all([waiting, close()]);
  expect([status, body.error.message]).toEqual([503, "The service is shutting down."]);
});

import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { ServiceClient } from "../../../prover/service/client.js";
import { eventually, expectValid, PROVE_RPS, rpsInput } from "../../support/service.js";
import {
  allFileText,
  machineWith,
  sheepskin,
  startRedis,
  startServe,
  startWorker,
} from "../../support/service-processes.js";
import { GAME_CIRCUITS, MARKER_TRACE, sendMarker } from "../../support/service-requests.js";

async function cluster({ settings = {}, circuits = ["rpsCommit"], redisFlags = [] as string[] } = {}) {
  const [redis, machine] = [await startRedis(...redisFlags), await machineWith(...circuits)];
  const environment = { ...redis.environment, ...settings };
  const service = await startServe(machine, environment, circuits);
  const inspector = new Redis(environment.REDIS_URL).on("error", () => {});
  onTestFinished(() => inspector.disconnect());
  const addWorker = () => startWorker(machine, environment, circuits);
  return { redis, machine, environment, service, inspector, addWorker, client: new ServiceClient(service.url) };
}

const range = (count: number, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const submitAll = (client: ServiceClient, contexts: number[]) =>
  Promise.all(contexts.map((context) => client.circuit("rpsCommit").submit(rpsInput(context))));
const proofsLogged = ({ output }: { output: { stderr: string } }) => output.stderr.split('"proved"').length - 1;

async function expectOwnProofs(client: ServiceClient, jobs: string[]) {
  for (const [context, id] of jobs.entries()) {
    const result = await client.result(id);
    expect(result.signals.context).toBe(`${context}`);
    await expectValid("rpsCommit", result);
  }
}

type Cluster = Awaited<ReturnType<typeof cluster>>;

/** A worker, stopped by SIGSTOP when it has finished some of `jobs` and has others in hand. */
async function frozenInMidRun({ client, inspector, addWorker }: Cluster) {
  const worker = await addWorker();
  const jobs: string[] = [];
  for (;;) {
    worker.child.kill("SIGSTOP");
    const before = proofsLogged(worker);
    jobs.push(...(await submitAll(client, range(30, jobs.length))));
    worker.child.kill("SIGCONT");
    await eventually(() => expect(proofsLogged(worker)).toBeGreaterThan(before));
    worker.child.kill("SIGSTOP");
    const [inHand, inputs] = [await inspector.keys("sheepskin:*:active"), await inspector.keys("sheepskin:input:*")];
    if (inHand.length > 0 && inputs.length > 5) return { worker, jobs };
  }
}

/** A worker that is present but takes nothing. */
async function feignWorker({ inspector }: Cluster) {
  const queue = await eventually(async () => (await inspector.get("sheepskin:served:rpsCommit"))!.toString());
  await inspector.set(`sheepskin:worker:${queue}`, "");
}

test("workers prove what the service queues, and Redis sees no secret and keeps no input", async () => {
  const { redis, machine, environment, service, inspector, addWorker, client } = await cluster({
    circuits: GAME_CIRCUITS,
  });
  const worker = await addWorker();

  const results = await client.circuit("rpsCommit").proveBatch([rpsInput(1), { ...rpsInput(2), move: 4 }, rpsInput(3)]);
  expect(results).toMatchObject([
    { signals: { context: "1" } },
    { error: { code: "broken_rule" } },
    { signals: { context: "3" } },
  ]);
  const { headers, body } = await service.call(PROVE_RPS, { input: rpsInput(4) });
  await expectValid("rpsCommit", body);
  await eventually(() => expect(worker.output.stderr).toContain(headers.get("x-request-id")));
  expect(await service.metric('sheepskin_phase_seconds_count{circuit="rpsCommit",phase="prove"}')).toBe(3);

  await sendMarker(service.call);
  const [job] = await submitAll(client, [0]);
  await expectOwnProofs(client, [job!]);
  await eventually(async () => expect(await inspector.keys("sheepskin:input:*")).toEqual([]));
  const metrics = (await service.call("/metrics")).text;
  expect(await Promise.all([worker.stop("SIGTERM"), service.stop("SIGTERM")])).toEqual([0, 0]);
  await redis.stop("SIGTERM");

  // The append-only file holds every value that Redis was ever given.
  const everWritten = allFileText(redis.folder);
  expect(service.output.stderr).not.toContain("loses jobs");
  expect(everWritten).toContain("sheepskin:input:");
  for (const secret of [environment.QUEUE_KEY, job!]) expect(everWritten.includes(secret)).toBe(false);
  const everything = [everWritten, allFileText(machine), metrics, JSON.stringify([service.output, worker.output])];
  expect(everything.map((text) => MARKER_TRACE.test(text))).toEqual([false, false, false, false]);
});

test("no job is lost with a worker that is killed, nor with a service", async () => {
  const running = await cluster();
  const { worker, jobs } = await frozenInMidRun(running);
  await Promise.all([worker.stop("SIGKILL"), running.service.stop("SIGKILL")]);

  const [next] = await Promise.all([startServe(running.machine, running.environment), running.addWorker()]);
  await expectOwnProofs(new ServiceClient(next.url), jobs);
});

test.each([
  ["SIGTERM", "everysec"],
  ["SIGKILL", "always"],
] as const)("no job is lost when Redis restarts after %s (appendfsync %s); meanwhile, 503", async (signal, fsync) => {
  const running = await cluster({ redisFlags: ["--appendfsync", fsync] });
  const { redis, service, client } = running;
  const { worker, jobs } = await frozenInMidRun(running);
  await redis.stop(signal);
  worker.child.kill("SIGCONT");

  for (const { status, headers } of [
    await service.call(PROVE_RPS, { input: rpsInput(1) }),
    await service.call("/v1/jobs", { circuit: "rpsCommit", input: rpsInput(1) }),
    await service.call(`/v1/jobs/${jobs[0]}`),
    await service.call("/health"),
  ]) {
    expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
  }
  expect((await service.call("/metrics")).status).toBe(200);

  await redis.start();
  await expectOwnProofs(client, jobs);
  await expectValid("rpsCommit", await client.circuit("rpsCommit").prove(rpsInput(1)));
});

// A refusal that came only at the caller's deadline would time these tests out.
test("a caller that is waiting when Redis goes is told at once", async () => {
  const running = await cluster();
  await feignWorker(running);
  const waiting = running.service.call(PROVE_RPS, { input: rpsInput(1) });
  await running.service.untilDepth("rpsCommit", 1);
  await running.redis.stop("SIGKILL");
  expect(await waiting).toMatchObject({
    status: 503,
    body: { error: { message: expect.stringContaining("unreachable") } },
  });
});

test("a Redis that has only gone silent is an outage too", async () => {
  const { redis, service, addWorker, client } = await cluster();
  await addWorker();
  redis.signal("SIGSTOP");
  expect((await service.call(PROVE_RPS, { input: rpsInput(1) })).status).toBe(503);
  await eventually(async () => expect((await service.call("/health")).status).toBe(503));
  redis.signal("SIGCONT");
  await expectValid("rpsCommit", await client.circuit("rpsCommit").prove(rpsInput(1)));
});

test("a worker with another build or another queue key refuses the jobs, and says why", async () => {
  const { machine, environment, service, addWorker, client } = await cluster();
  const jobs = await submitAll(client, [0]);
  const strangers = await Promise.all([
    startWorker(await machineWith(), environment),
    startWorker(machine, { ...environment, QUEUE_KEY: "0".repeat(64) }),
  ]);
  for (const { output } of strangers) await eventually(() => expect(output.stderr).toContain("refusing jobs"));
  const { status, body } = await service.call(PROVE_RPS, { input: rpsInput(1) });
  expect([status, body.error.message]).toEqual([
    503,
    expect.stringContaining("No worker is running that has rpsCommit"),
  ]);
  expect((await client.job(jobs[0]!)).status).toBe("pending");

  await addWorker();
  await expectOwnProofs(client, jobs);
  expect(strangers.map(proofsLogged)).toEqual([0, 0]);
});

test("the queue is bounded, and a caller that hangs up takes its input with it", async () => {
  const running = await cluster({ settings: { QUEUE_LIMIT: "4" } });
  const { service, inspector } = running;
  const submit = (context: number) => service.call("/v1/jobs", { circuit: "rpsCommit", input: rpsInput(context) });
  await feignWorker(running);

  const leaving = new AbortController();
  const batch = { inputs: range(4).map(rpsInput) };
  const waiting = service.call(`${PROVE_RPS}-batch`, batch, { signal: leaving.signal }).catch(() => {});
  await service.untilDepth("rpsCommit", 4);
  expect((await submit(0)).status).toBe(429);
  leaving.abort();
  await waiting;
  await service.untilDepth("rpsCommit", 0);
  expect(await inspector.keys("sheepskin:input:*")).toEqual([]);

  const statuses = (await Promise.all(range(40).map(submit))).map(({ status }) => status);
  // A burst may be refused a place or two early, as a ticket on its way to Redis can be counted twice.
  for (const context of range(4)) statuses.push((await submit(context)).status);
  expect(statuses.sort()).toEqual([...Array(4).fill(202), ...Array(40).fill(429)]);
});

test("two workers share the queue", async () => {
  const { addWorker, client } = await cluster();
  const workers = await Promise.all([addWorker(), addWorker()]);
  const jobs: string[] = [];
  do {
    jobs.push(...(await submitAll(client, range(10, jobs.length))));
    await Promise.all(jobs.map((id) => client.result(id)));
  } while (workers.map(proofsLogged).includes(0));
  await expectOwnProofs(client, jobs);
});

test("an outcome is removed from Redis when it expires", async () => {
  const { service, inspector, addWorker, client } = await cluster({ settings: { RESULT_TTL_SECONDS: "0.05" } });
  const [worker, [job]] = await Promise.all([addWorker(), submitAll(client, [0])]);
  await eventually(async () => expect((await service.call(`/v1/jobs/${job}`)).status).toBe(404));
  await eventually(() => expect(proofsLogged(worker)).toBe(1));
  expect([await inspector.keys("sheepskin:report:*"), await inspector.keys("sheepskin:input:*")]).toEqual([[], []]);
});

test("a Redis that would forget jobs is pointed out", async () => {
  const { service } = await cluster({ redisFlags: ["--appendonly", "no"] });
  await eventually(() => expect(service.output.stderr).toContain("loses jobs when it restarts"));
});

test("a job that no worker comes for fails at its deadline, and its input is removed", async () => {
  const { inspector, client } = await cluster({ settings: { JOB_TIMEOUT_SECONDS: "0.2" } });
  const [job] = await submitAll(client, [0]);
  await expect(client.result(job!)).rejects.toThrow("not ready within 0.2 s");
  expect(await inspector.keys("sheepskin:input:*")).toEqual([]);
});

test("a wrong or missing REDIS_URL stops the start, and its password is not shown", async () => {
  const [redis, machine] = [await startRedis("--requirepass", "right"), await machineWith("rpsCommit")];
  const environment = { ...redis.environment, REDIS_URL: redis.environment.REDIS_URL.replace("//", "//:hunter2@") };
  for (const command of ["serve", "worker"]) {
    const { exited, output } = sheepskin([command, "rpsCommit"], machine, environment);
    expect([await exited, output.stderr]).toEqual([
      1,
      expect.stringMatching(/^error: Cannot use Redis at 127.*WRONGPASS.*\n$/),
    ]);
    expect(output.stderr).not.toContain("hunter2");
  }
  const { exited, output } = sheepskin(["worker"], machine);
  expect([await exited, output.stderr]).toEqual([1, expect.stringContaining("needs REDIS_URL")]);
});

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit } from "../../../games/common/commitment.js";
import type { ProofResult } from "../../../prover/index.js";
import { emptyRecord, recordPath } from "../../../toolkit/deploy/record-file.js";
import { eventually, expectValid, PROVE_RPS, rpsInput } from "../../support/service.js";
import { allFileText, machineWith, sheepskin, startServe } from "../../support/service-processes.js";
import { GAME_CIRCUITS, MARKER_TRACE, sendMarker } from "../../support/service-requests.js";

test("at ten times its capacity, each request gets its own valid proof or a refusal", async () => {
  const { call } = await startServe(await machineWith("rpsCommit"), { QUEUE_LIMIT: "16", THREADS: "2" });
  const proofs: ProofResult[] = [];
  let refusals = 0;
  const player = async (first: number) => {
    for (const context of [first, first + 1, first + 2]) {
      const input = rpsInput(context);
      const { status, headers, body } = await call(PROVE_RPS, { input });
      if (status !== 200) {
        expect([status, headers.get("retry-after"), Object.keys(body)]).toEqual([429, "1", ["error"]]);
        refusals++;
        continue;
      }
      expect(body.publicSignals).toEqual([`${commit(context, input.move, input.salt)}`, `${context}`]);
      proofs.push(body);
    }
  };
  // 16 places in the queue and 3 in the pool.
  await Promise.all(Array.from({ length: 190 }, (_, i) => player(3 * i)));
  expect(Math.min(proofs.length, refusals)).toBeGreaterThan(18);
  for (const proof of proofs) await expectValid("rpsCommit", proof);
});

test("SIGTERM lets accepted work finish", async () => {
  const { call, metric, stop } = await startServe(await machineWith("rpsCommit"));
  const batch = call(`${PROVE_RPS}-batch`, { inputs: Array.from({ length: 64 }, (_, i) => rpsInput(i)) });
  await eventually(async () =>
    expect(await metric('sheepskin_proofs_total{circuit="rpsCommit",outcome="proved"}')).toBeGreaterThan(0),
  );
  const [status, { body }] = await Promise.all([stop("SIGTERM"), batch]);
  expect(status).toBe(0);
  expect(body.results.filter((result: object) => "proof" in result)).toHaveLength(64);
  await expectValid("rpsCommit", body.results.at(-1));
});

test("a marker secret sent through every route is in no output, metric or file", async () => {
  const machine = await machineWith(...GAME_CIRCUITS);
  const { call, stop, output } = await startServe(machine, {}, GAME_CIRCUITS);
  await sendMarker(call);
  const metrics = (await call("/metrics")).text;
  await stop("SIGTERM");
  expect(output.stderr).toContain("/v1/games/wolf/kill");
  const everything = [JSON.stringify(output), metrics, allFileText(machine)];
  expect(everything.map((text) => MARKER_TRACE.test(text))).toEqual([false, false, false]);
});

test("bad settings stop the start, before anything is built", async () => {
  const machine = await machineWith();
  for (const [environment, words] of [
    [{ HOST: "0.0.0.0" }, "API_KEYS must hold"],
    [{ QUEUE_LIMIT: "many" }, "QUEUE_LIMIT must be a whole number"],
    [{ CHAIN_ID: "5" }, "there is no deployments/5.json"],
  ] as const) {
    const { exited, output } = sheepskin(["serve"], machine, environment);
    expect([await exited, output.stderr]).toEqual([1, expect.stringContaining(words)]);
  }
  expect(allFileText(machine)).toBe("");
});

test("the record of a real chain is published, and a choice between two is left to the operator", async () => {
  const machine = await machineWith("rpsCommit");
  mkdirSync(join(machine, "deployments"));
  const record = (chainId: number) => writeFileSync(recordPath(machine, chainId), JSON.stringify(emptyRecord(chainId)));
  [31337, 5].forEach(record);
  const { call } = await startServe(machine, { PUBLIC_RPC_URL: "https://rpc.invalid" });
  expect((await call("/v1/deployment")).body).toEqual({ chainId: 5, rpcUrl: "https://rpc.invalid", contracts: {} });

  record(10);
  const { exited, output } = sheepskin(["serve", "rpsCommit"], machine);
  expect([await exited, output.stderr]).toEqual([1, expect.stringContaining("Set CHAIN_ID")]);
});

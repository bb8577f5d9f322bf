import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { caller, openService, PROVE_RPS, rpsInput, testService } from "../../support/service.js";

const [FIRST, SECOND] = ["first-key-0123456789", "second-key-0123456789"];
const API_KEYS = `${FIRST},${SECOND}`;
const bearer = (key: string) => ({ authorization: `Bearer ${key}` });
const noCircuits = { circuits: [] };

test("the service does not start beyond loopback without keys", async () => {
  await expect(openService({ HOST: "0.0.0.0" }, noCircuits)).rejects.toThrow("API_KEYS must hold at least one key");
});

test("with keys, only what is public stays open", async () => {
  const { url, call } = await testService({ API_KEYS });
  const guarded = [
    [PROVE_RPS, { input: rpsInput(1) }],
    [`${PROVE_RPS}-batch`, { inputs: [] }],
    ["/v1/circuits/rpsCommit/verify", {}],
    ["/v1/jobs", { circuit: "rpsCommit", input: rpsInput(1) }],
    ["/v1/jobs/1", undefined],
    ["/metrics", undefined],
  ] as const;
  for (const [path, body] of guarded) {
    for (const headers of [{}, bearer(FIRST.slice(0, -1)), bearer(`${FIRST}0`), { "x-api-key": "" }]) {
      expect([path, (await caller(url, headers).call(path, body)).status]).toEqual([path, 401]);
    }
    for (const headers of [bearer(FIRST), { "x-api-key": SECOND }]) {
      expect((await caller(url, headers).call(path, body)).status).not.toBe(401);
    }
  }
  const artifacts = ["zkey", "wasm", "verification-key"].map((file) => `/v1/circuits/rpsCommit/${file}`);
  for (const path of ["/health", "/docs", "/docs/static/index.css", "/openapi.json", "/v1/circuits", ...artifacts]) {
    expect([path, (await call(path)).status]).toEqual([path, 200]);
  }
});

test("each key has its own rate limit, against which each input of a batch counts", async () => {
  const { url } = await testService({ API_KEYS, KEY_RATE_LIMIT: "4" });
  const [first, second] = [caller(url, bearer(FIRST)), caller(url, bearer(SECOND))];
  expect((await first.call(`${PROVE_RPS}-batch`, { inputs: [{}, {}, {}, {}] })).status).toBe(200);
  const { status, headers, body } = await first.call("/metrics");
  expect([status, body.error.code]).toEqual([429, "rate_limited"]);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await second.call("/metrics")).status).toBe(200);
  expect((await second.call(`${PROVE_RPS}-batch`, { inputs: Array(5).fill({}) })).status).toBe(413);
});

test("callers without a key are limited by an address that they cannot choose", async () => {
  const statuses = async (environment: Record<string, string>) => {
    const { url, call } = await testService({ API_KEYS, ADDRESS_RATE_LIMIT: "2", ...environment }, noCircuits);
    const seen = [];
    for (const [i, path] of ["/v1/circuits", "/metrics", "/v1/circuits"].entries()) {
      seen.push((await call(path, undefined, { headers: { "x-forwarded-for": `192.0.2.${i}` } })).status);
    }
    return [...seen, (await call("/health")).status, (await caller(url, bearer(FIRST)).call("/metrics")).status];
  };
  expect(await statuses({})).toEqual([200, 401, 429, 200, 200]);
  expect(await statuses({ TRUSTED_PROXIES: "127.0.0.1" })).toEqual([200, 401, 200, 200, 200]);
});

test("another site's page can neither read nor post, unless it is listed", async () => {
  const origin = "https://play.example.com";
  const probe = async (environment: Record<string, string>) => {
    const { call } = caller((await testService(environment, noCircuits)).url, { origin });
    const preflight = { method: "OPTIONS", headers: { "access-control-request-method": "POST" } };
    const answers = [
      await call("/v1/circuits"),
      await call("/v1/jobs", undefined, preflight),
      await call("/v1/jobs", {}),
    ];
    return answers.map(({ status, headers }) => `${status} ${headers.get("access-control-allow-origin")}`);
  };
  expect(await probe({})).toEqual(["200 null", "403 null", "403 null"]);
  expect((await probe({ CORS_ORIGINS: "https://other.example.com" })).join()).not.toContain(origin);
  expect(await probe({ CORS_ORIGINS: origin, API_KEYS })).toEqual([200, 204, 401].map((code) => `${code} ${origin}`));
});

test("the service's own page can post", async () => {
  const { url } = await testService();
  expect((await caller(url, { origin: url }).call(`${PROVE_RPS}-batch`, { inputs: [] })).status).toBe(200);
});

test("without keys, the service answers only to its own machine's names", async () => {
  const { url } = await testService({}, noCircuits);
  const statusAs = async (host: string) => {
    const [response] = await once(get(`${url}/v1/circuits`, { headers: { host }, agent: false }), "response");
    return response.resume().statusCode;
  };
  expect([await statusAs("localhost:1"), await statusAs("[::1]"), await statusAs("example.com")]).toEqual([
    200, 200, 403,
  ]);
});

import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { GAMES } from "../../../games/list.js";
import { botRoutes } from "../../../games/node/bot-routes.js";
import { provingRoutes } from "../../../games/node/routes.js";
import { SCALAR_MODULUS } from "../../../prover/index.js";
import { ServiceError } from "../../../prover/service/errors.js";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import { builtCircuit } from "../../support/provers.js";
import { eventually, openService, testService } from "../../support/service.js";
import {
  GAME_CIRCUITS,
  MARKER_TRACE,
  sendMarker,
  sendMarkerInEachField,
  validRequests,
} from "../../support/service-requests.js";

const circuits = await Promise.all(GAME_CIRCUITS.map(builtCircuit));
const { url, call, log, close } = await openService(
  { DRAIN_TIMEOUT_SECONDS: "0.01" },
  { circuits, routes: await provingRoutes(GAMES) },
);
afterAll(close);

const request = fc.constantFrom(...(await validRequests(call, "42")));
const numRuns = Number(process.env.FUZZ_RUNS ?? 200);

function expectClearAnswer({ status, body }: { status: number; body: any }) {
  expect([200, 202, 400, 404, 413, 422]).toContain(status);
  if (status >= 400)
    expect(body.error).toMatchObject({ code: expect.any(String), message: expect.stringMatching(/\w+ \w+/) });
  for (const { error } of body.results ?? [])
    expect([undefined, "invalid_input", "broken_rule"]).toContain(error?.code);
}

/** Every place in a value that holds another. */
function places(value: any): [holder: any, key: string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key] as [any, string], ...places(value[key])]);
}

test("any value in any place of a request gets a clear answer", async () => {
  const awkward = fc.constantFrom<unknown>(
    ...[undefined, -1, 2 ** 53, 1e308, 0.5, "", "0x", "__proto__", "\0", "\ud800", "9".repeat(100_000)],
    ...[`${SCALAR_MODULUS}`, `${2n ** 256n}`, [], [[]], Array(20_000).fill(0), { length: 1e9 }, { toString: 1 }],
    JSON.parse('{"__proto__": {"salt": 1}, "constructor": {"prototype": 1}}'),
  );
  await fc.assert(
    fc.asyncProperty(request, fc.nat(), fc.oneof(awkward, fc.jsonValue()), async ([path, valid], place, value) => {
      const body = structuredClone(valid);
      const all = places(body);
      const [holder, key] = all[place % all.length]!;
      holder[key] = value;
      expectClearAnswer(await call(path, body));
    }),
    { numRuns: 2 * numRuns },
  );
});

test("a body with any bytes cut out or put in gets a clear answer", async () => {
  const splice = fc.record({ at: fc.nat(), cut: fc.nat(1000), bytes: fc.uint8Array({ maxLength: 3 }) });
  await fc.assert(
    fc.asyncProperty(request, splice, async ([path, valid], { at, cut, bytes }) => {
      const body = Buffer.from(JSON.stringify(valid));
      const start = at % body.length;
      expectClearAnswer(await call(path, Buffer.concat([body.subarray(0, start), bytes, body.subarray(start + cut)])));
    }),
    { numRuns },
  );
});

test("any path, method and content type gets a clear answer", async () => {
  const part = fc.oneof(fc.webSegment(), fc.constantFrom("%", "%00", "%ff", "constructor", "x".repeat(500)));
  const path = fc.oneof(
    part.map((name) => `/v1/circuits/${name}/zkey`),
    part.map((name) => `/v1/circuits/${name}/prove`),
    part.map((id) => `/v1/jobs/${id}`),
    part.map((file) => `/docs/static/x${file}`),
  );
  const method = fc.constantFrom("GET", "POST", "PUT", "DELETE", "PATCH");
  await fc.assert(
    fc.asyncProperty(path, method, fc.string(), async (path, method, type) => {
      const body = method === "GET" ? undefined : '{"input": {}}';
      expectClearAnswer(await call(path, body, { method, headers: { "content-type": type } }));
    }),
    { numRuns },
  );
});

test.each([
  ["no HTTP at all", "hello\r\n\r\n", 400],
  ["a length of a terabyte", "POST /v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000000\r\n\r\n", 413],
  ["a negative length", "POST /v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Length: -1\r\n\r\n", 400],
  ["a long header", `GET /health HTTP/1.1\r\nHost: localhost\r\nX: ${"x".repeat(17_000)}\r\n\r\n`, 431],
])("%s is refused without waiting for more", async (_name, bytes, status) => {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  await once(socket, "connect");
  socket.write(bytes);
  expect(await text(socket)).toMatch(new RegExp(`^HTTP/1.1 ${status} [^]*\\{"error":\\{"code"`));
});

test("a marker secret sent through every route is in no log line or metric", async () => {
  await sendMarker(call);
  expect(log.length).toBeGreaterThan(100);
  expect(log.join("") + (await call("/metrics")).text).not.toMatch(MARKER_TRACE);
  expect(log.join("")).not.toContain("internal fault");
});

test("nor is one that the bots' route quotes in its refusal", async () => {
  const routes = [botRoutes((_game, id) => Promise.reject(new ServiceError("conflict", `Game ${id} is full.`)))];
  const service = await testService({}, { circuits: [], routes });
  await sendMarkerInEachField(service.call, "/v1/games/rps/bots", { id: 1 });
  const everything = (await service.call("/metrics")).text + service.log.join();
  expect(everything).toContain('"code":"conflict"');
  expect(everything).not.toMatch(MARKER_TRACE);
});

test("a route's own fault is logged by place, and its text goes to nobody", async () => {
  const faulty: RoutePlugin = (app) => {
    app.post("/faulty", async ({ body }) => BigInt(body as string));
  };
  const service = await testService({}, { circuits: [], routes: [faulty] });
  const { status, text } = await service.call("/faulty", '"hunter2\\n    at hunter2"');
  await eventually(() => expect(service.log.join()).toContain('"status":500'));
  expect(status).toBe(500);
  expect(service.log.join()).toMatch(/SyntaxError.*bad-requests\.test\.ts/);
  expect(text + service.log.join()).not.toContain("hunter2");
});

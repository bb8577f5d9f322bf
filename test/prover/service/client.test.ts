import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { RuleError } from "../../../prover/errors.js";
import { packagePath } from "../../../prover/package-path.js";
import { ServiceClient } from "../../../prover/service/client.js";

type Answer = [status: number, body: unknown, headers?: Record<string, string>];

/** A server that gives these answers in turn, and then hangs up. */
async function scripted(...answers: Answer[]) {
  const seen: { at: number; url?: string; authorization?: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    seen.push({ at: performance.now(), url, authorization: headers.authorization, body: await text(request) });
    if (answers.length === 0) return void response.destroy();
    const [status, body, answerHeaders] = answers.shift()!;
    response.writeHead(status, answerHeaders).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen };
}

const busy = (seconds: number): Answer => [
  429,
  { error: { code: "busy", message: "Full." } },
  { "retry-after": `${seconds}` },
];

test("waits as long as Retry-After asks, then sends the same request", async () => {
  const { url, seen } = await scripted(busy(2), [200, { publicSignals: ["1"] }]);
  const client = new ServiceClient(`${url}/behind/proxy`, { apiKey: "secret\n" });
  expect(await client.circuit("a/b").prove({ salt: 2n ** 64n })).toEqual({ publicSignals: ["1"] });
  const request = {
    url: "/behind/proxy/v1/circuits/a%2Fb/prove",
    authorization: "Bearer secret",
    body: '{"input":{"salt":"18446744073709551616"}}',
  };
  expect(seen).toMatchObject([request, request]);
  expect(seen[1]!.at - seen[0]!.at).toBeGreaterThan(1990);
});

test("gives up with the service's error when the wait is longer than it may take", async () => {
  const { url } = await scripted(busy(3600));
  await expect(new ServiceClient(url).circuits()).rejects.toMatchObject({ code: "busy", message: "Full." });
});

test("stops waiting when told to", async () => {
  const { url } = await scripted(busy(60));
  const call = new ServiceClient(url).circuits({ signal: AbortSignal.timeout(200) });
  await expect(call).rejects.toMatchObject({ name: "TimeoutError" });
});

test("throws a broken rule as a local prover would, and does not retry it", async () => {
  const { url } = await scripted([422, { error: { code: "broken_rule", message: "No.", signal: "move" } }]);
  const failure = await new ServiceClient(url)
    .circuit("c")
    .prove({})
    .catch((error) => error);
  expect(failure).toBeInstanceOf(RuleError);
  expect(failure.signal).toBe("move");
});

test("does not follow a redirect with a secret", async () => {
  const elsewhere = await scripted([200, {}]);
  const { url } = await scripted([307, "", { location: elsewhere.url }]);
  await expect(new ServiceClient(url).circuit("c").prove({ salt: 1 })).rejects.toThrow();
  expect(elsewhere.seen).toEqual([]);
});

test("says when the address is not a service", async () => {
  const { url } = await scripted([502, "<html>"], [200, "<html>"]);
  const client = new ServiceClient(url);
  await expect(client.circuits()).rejects.toThrow("answered 502, but not as a Sheepskin service does");
  await expect(client.circuits()).rejects.toThrow("answered 200, but not as a Sheepskin service does");
  await expect(client.circuits()).rejects.toThrow(`Cannot reach the service at ${url}`);
  expect(() => new ServiceClient("localhost:3000")).toThrow("must be a URL such as");
});

test("bundles for a browser with nothing but the error classes", async () => {
  const entryPoints = [packagePath("prover/service/client.ts")];
  const { metafile } = await build({ entryPoints, bundle: true, platform: "browser", write: false, metafile: true });
  expect(Object.keys(metafile.inputs)).toEqual(["prover/errors.ts", "prover/service/client.ts"]);
});

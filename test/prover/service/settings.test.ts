import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../../prover/package-path.js";
import { isLoopback, readSettings, requireKeysOffLoopback } from "../../../prover/service/settings.js";

test("by default the service is on loopback, embedded and closed to other origins", () => {
  expect(readSettings({ PORT: "" })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    apiKeys: [],
    corsOrigins: [],
    trustedProxies: [],
    redis: undefined,
  });
});

test("reads values as people type them", () => {
  const settings = readSettings({
    PORT: " 8080\r",
    API_KEYS: "aaaaaaaaaaaaaaaa, bbbbbbbbbbbbbbbb,",
    CORS_ORIGINS: "https://Play.Example.com/ http://localhost:5173",
    PROOF_TIMEOUT_SECONDS: "0.5",
    LOG_LEVEL: "WARN",
    QUEUE_LIMIT: "10",
  });
  expect(settings).toMatchObject({
    port: 8080,
    apiKeys: ["aaaaaaaaaaaaaaaa", "bbbbbbbbbbbbbbbb"],
    corsOrigins: ["https://play.example.com", "http://localhost:5173"],
    proofTimeoutMs: 500,
    logLevel: "warn",
    batchLimit: 10,
  });
});

test("names every bad setting at once, and repeats no value", () => {
  const bad = {
    HOST: "http://hunter2",
    PORT: "70000",
    API_KEYS: "hunter2",
    CORS_ORIGINS: "*",
    TRUSTED_PROXIES: "10.0.0.0/33",
    QUEUE_LIMIT: "1e3",
    RESULT_TTL_SECONDS: "5m",
    REDIS_URL: "hunter2@localhost",
    QUEUE_KEY: "hunter2",
  };
  for (const name of Object.keys(bad)) expect(() => readSettings(bad)).toThrow(`${name} must be`);
  expect(() => readSettings(bad)).not.toThrow("hunter2");
  expect(() => readSettings({ API_KEYS: "," })).toThrow("API_KEYS must be");
});

test("Redis is never used without a key to encrypt with", () => {
  expect(() => readSettings({ REDIS_URL: "redis://127.0.0.1" })).toThrow("REDIS_URL needs QUEUE_KEY");
});

test("any host but loopback needs API keys", () => {
  const loopback = ["127.0.0.1", "127.8.0.1", "::1", "[::1]", "localhost", "LOCALHOST.", "game.localhost"];
  const other = ["0.0.0.0", "::", "192.168.1.2", "127.0.0.1.example.com", "localhost.example.com", "notlocalhost"];
  expect([...loopback, ...other].filter(isLoopback)).toEqual(loopback);
  expect(() => requireKeysOffLoopback(readSettings({ HOST: "0.0.0.0" }))).toThrow("API_KEYS must hold");
  expect(() => requireKeysOffLoopback(readSettings({ HOST: "0.0.0.0", API_KEYS: "k".repeat(16) }))).not.toThrow();
});

test("the manual's table has every setting, and no other", () => {
  const read = new Set<string | symbol>();
  readSettings(new Proxy({}, { get: (_target, name) => void read.add(name) }));
  const documented = readFileSync(packagePath("docs/operating.md"), "utf8").match(/(?<=^\| `)[A-Z_]+(?=` +\|)/gm);
  expect(new Set(documented)).toEqual(read);
});

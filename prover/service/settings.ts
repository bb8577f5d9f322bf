import { BlockList, isIP, isIPv4 } from "node:net";
import { InputError } from "../errors.js";

export interface Settings {
  host: string;
  port: number;
  apiKeys: string[];
  keyRateLimit: number;
  addressRateLimit: number;
  corsOrigins: string[];
  trustedProxies: string[];
  bodyLimitBytes: number;
  batchLimit: number;
  queueLimit: number;
  storedJobLimit: number;
  proofTimeoutMs: number;
  jobTimeoutMs: number;
  resultTtlMs: number;
  drainTimeoutMs: number;
  stuckAfterMs: number;
  threads: number | undefined;
  tableBudgetBytes: number | undefined;
  redis: RedisSettings | undefined;
  logLevel: string;
  chainId: number | undefined;
  publicRpcUrl: string | undefined;
}

export interface RedisSettings {
  url: string;
  /** Encrypts all that goes through Redis. */
  key: Buffer;
}

type Environment = Record<string, string | undefined>;

const MAKE_A_KEY = `Make one with: node -p "crypto.randomBytes(32).toString('hex')"`;
const LOG_LEVELS = ["silent", "error", "warn", "info"];
const A_WEEK_IN_SECONDS = 7 * 24 * 3600;

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const name = host.toLowerCase().replace(/^\[(.*)\]$/, "$1");
  // Every keyless request asks, and the list makes a native object for each question.
  if (isIPv4(name)) return name.startsWith("127.");
  return isIP(name) ? loopback.check(name, "ipv6") : /(^|\.)localhost\.?$/.test(name);
}

/** Throws one `InputError` that lists every bad setting. It repeats no value, as some are credentials. */
export function readSettings(environment: Environment): Settings {
  const faults: string[] = [];
  const read = <T>(name: string, expected: string, parse: (text: string) => T | undefined): T | undefined => {
    const text = environment[name]?.trim();
    if (!text) return undefined;
    const value = parse(text);
    if (value === undefined) faults.push(`${name} must be ${expected}`);
    return value;
  };
  const whole = (name: string, least = 1, most = 1_000_000_000): number | undefined =>
    read(name, `a whole number from ${least} to ${most}.`, (text) =>
      /^\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined,
    );
  const milliseconds = (name: string): number | undefined =>
    read(name, `a number of seconds above 0 and up to ${A_WEEK_IN_SECONDS}, such as 30 or 0.5.`, (text) =>
      /^\d*\.?\d+$/.test(text) && +text > 0 && +text <= A_WEEK_IN_SECONDS ? Math.ceil(+text * 1000) : undefined,
    );
  const list = (name: string, expected: string, parseItem: (item: string) => string | undefined): string[] =>
    read(name, `a comma-separated list of ${expected}`, (text) => {
      const items = (text.match(/[^,\s]+/g) ?? [""]).map(parseItem);
      return items.every((item) => item !== undefined) ? items : undefined;
    }) ?? [];

  const url = read("REDIS_URL", "a redis:// or rediss:// URL.", (text) => toUrl(text, /^rediss?:\/\/./));
  const key = read("QUEUE_KEY", `64 hexadecimal digits. ${MAKE_A_KEY}`, (text) =>
    /^[\da-f]{64}$/i.test(text) ? Buffer.from(text, "hex") : undefined,
  );
  if (url && !environment.QUEUE_KEY?.trim()) {
    faults.push(`REDIS_URL needs QUEUE_KEY, the same on every machine, to encrypt players' inputs. ${MAKE_A_KEY}`);
  }
  const tableBudgetMb = whole("TABLE_BUDGET_MB", 0, 65_536);
  const settings: Settings = {
    host:
      read("HOST", "an IP address or a host name, with no scheme or port.", (text) =>
        isIP(text) || /^[\w.-]+$/.test(text) ? text : undefined,
      ) ?? "127.0.0.1",
    port: whole("PORT", 0, 65_535) ?? 3000,
    apiKeys: list("API_KEYS", `keys of 16 or more ASCII characters. ${MAKE_A_KEY}`, (item) =>
      /^[!-~]{16,}$/.test(item) ? item : undefined,
    ),
    keyRateLimit: whole("KEY_RATE_LIMIT") ?? 6000,
    addressRateLimit: whole("ADDRESS_RATE_LIMIT") ?? 600,
    corsOrigins: list("CORS_ORIGINS", "origins such as https://play.example.com, with no path or wildcard.", toOrigin),
    trustedProxies: list("TRUSTED_PROXIES", "IP addresses or ranges such as 10.0.0.0/8.", toAddressRange),
    bodyLimitBytes: (whole("BODY_LIMIT_KB", 1, 65_536) ?? 256) * 1024,
    batchLimit: whole("BATCH_LIMIT") ?? 64,
    queueLimit: whole("QUEUE_LIMIT") ?? 256,
    storedJobLimit: whole("STORED_JOB_LIMIT") ?? 10_000,
    proofTimeoutMs: milliseconds("PROOF_TIMEOUT_SECONDS") ?? 30_000,
    jobTimeoutMs: milliseconds("JOB_TIMEOUT_SECONDS") ?? 600_000,
    resultTtlMs: milliseconds("RESULT_TTL_SECONDS") ?? 300_000,
    drainTimeoutMs: milliseconds("DRAIN_TIMEOUT_SECONDS") ?? 25_000,
    stuckAfterMs: milliseconds("STUCK_THREAD_SECONDS") ?? 120_000,
    threads: whole("THREADS", 1, 256),
    tableBudgetBytes: tableBudgetMb === undefined ? undefined : tableBudgetMb * 2 ** 20,
    redis: url && key ? { url, key } : undefined,
    logLevel:
      read("LOG_LEVEL", `one of ${LOG_LEVELS.join(", ")}.`, (text) =>
        LOG_LEVELS.find((level) => level === text.toLowerCase()),
      ) ?? "info",
    chainId: whole("CHAIN_ID", 1, Number.MAX_SAFE_INTEGER),
    publicRpcUrl: read("PUBLIC_RPC_URL", "an http:// or https:// URL.", (text) => toUrl(text, /^https?:\/\/./)),
  };
  if (faults.length > 0) throw new InputError(faults.join("\n"));
  // A larger batch could never be admitted, and its caller would retry for ever.
  const rate = settings.apiKeys.length > 0 ? settings.keyRateLimit : Number.POSITIVE_INFINITY;
  return { ...settings, batchLimit: Math.min(settings.batchLimit, settings.queueLimit, rate) };
}

/** Only what listens needs this: a worker may share the environment of a public service without its keys. */
export function requireKeysOffLoopback({ host, apiKeys }: Settings): void {
  if (apiKeys.length > 0 || isLoopback(host)) return;
  throw new InputError(`HOST=${host} lets other machines in, so API_KEYS must hold at least one key. ${MAKE_A_KEY}`);
}

export function requireRedis({ redis }: Settings): RedisSettings {
  if (!redis) throw new InputError("A worker needs REDIS_URL and QUEUE_KEY, the same as the service's.");
  return redis;
}

/** The drain, and a little more for threads and sockets to close. */
export function shutdownLimitMs({ drainTimeoutMs }: Settings): number {
  return drainTimeoutMs + 4000;
}

function toUrl(text: string, form: RegExp): string | undefined {
  return form.test(text) && URL.canParse(text) ? text : undefined;
}

function toOrigin(text: string): string | undefined {
  return toUrl(text, /^https?:\/\/[^/*@?#]+\/?$/i) && new URL(text).origin;
}

function toAddressRange(text: string): string | undefined {
  const [, address = "", bits = "1"] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  const family = isIP(address);
  return family && +bits <= (family === 4 ? 32 : 128) ? text : undefined;
}

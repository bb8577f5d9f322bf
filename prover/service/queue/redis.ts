import { Redis, type RedisOptions } from "ioredis";
import { ServiceError } from "../errors.js";
import type { Logger } from "../log.js";

const RECONNECT_MS = 250;
const ANSWER_WITHIN_MS = 2000;

/** A caller is waiting, so a command fails rather than wait for Redis to come back. */
export const IMPATIENT: RedisOptions = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  commandTimeout: ANSWER_WITHIN_MS,
  // Drops a connection that has gone silent, so that later requests are refused at once.
  socketTimeout: ANSWER_WITHIN_MS,
};

/** A worker has nothing better to do than wait. */
export const PATIENT: RedisOptions = { maxRetriesPerRequest: null };

/** The first connection must succeed, so that a wrong URL shows at start. Later ones are retried for ever. */
export async function connect(url: string, options: RedisOptions, log: Logger): Promise<Redis> {
  const redis = new Redis(url, { ...options, lazyConnect: true, retryStrategy: () => RECONNECT_MS });
  let reason: string | undefined;
  redis.on("error", (error: Error & { code?: string }) => {
    reason = error.message || error.code;
  });
  try {
    await redis.connect();
  } catch {
    redis.disconnect();
    // The host alone, as the URL may hold a password.
    throw new ServiceError("unavailable", `Cannot use Redis at ${new URL(url).host} (REDIS_URL): ${reason}`);
  }
  let up = true;
  redis.on("reconnecting", () => {
    if (up) log.warn({ reason }, "lost a connection to Redis");
    up = false;
  });
  redis.on("ready", () => {
    if (!up) log.warn("Redis is back");
    up = true;
    reason = undefined;
  });
  return redis;
}

/** A hosted Redis may refuse to say, which is no reason not to use it. */
export async function warnIfForgetful(redis: Redis, log: Logger): Promise<void> {
  const persistence = await redis.info("persistence").catch(() => "");
  if (persistence.includes("aof_enabled:0")) log.warn("Redis has `appendonly no`, so it loses jobs when it restarts");
}

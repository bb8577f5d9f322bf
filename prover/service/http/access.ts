// Who may call what. With no API keys the service trusts its own machine, which includes every page open in a browser
// there; so it checks that a request was meant for it (the Host) and was not sent by another site (the Origin).
import { createHash, timingSafeEqual } from "node:crypto";
import cors from "@fastify/cors";
import rateLimit from "@fastify/rate-limit";
import type { FastifyRequest } from "fastify";
import { ServiceError } from "../errors.js";
import type { ServiceApp } from "../plugin.js";
import { isLoopback, type Settings } from "../settings.js";

type Limiter = ReturnType<ServiceApp["createRateLimit"]>;

/** Counts `times` more requests against the caller's rate limit, and throws past it. */
export type Charge = (request: FastifyRequest, times: number) => Promise<void>;

const MINUTE_MS = 60_000;

export async function guard(app: ServiceApp, settings: Settings): Promise<Charge> {
  const { apiKeys, corsOrigins } = settings;
  if (corsOrigins.length > 0) {
    await app.register(cors, {
      origin: corsOrigins,
      exposedHeaders: ["retry-after", "x-request-id"],
      strictPreflight: false,
      maxAge: 600,
    });
  }
  app.addHook("onRequest", async (request) => {
    if (apiKeys.length === 0) refuseForeignHost(request);
    refuseForeignSite(request, corsOrigins);
  });
  return apiKeys.length > 0 ? requireKeys(app, settings) : async () => {};
}

/** A site can point its own name at 127.0.0.1, and a proxy can put a keyless service on the internet. */
function refuseForeignHost({ headers }: FastifyRequest): void {
  if (headers.host === undefined || isLoopback(headers.host.replace(/:\d*$/, ""))) return;
  throw new ServiceError(
    "forbidden",
    "Call this service as localhost or 127.0.0.1. Any other name needs API_KEYS set.",
  );
}

/** A browser sends another site's form or plain-text POST without asking first; it only hides the answer. */
function refuseForeignSite({ method, headers }: FastifyRequest, allowed: string[]): void {
  const { origin, host } = headers;
  if (method === "GET" || method === "HEAD" || (origin !== undefined && allowed.includes(origin))) return;
  // Sec-Fetch-Site is right even behind a proxy that rewrites Host, but browsers send it only to secure addresses.
  const site = headers["sec-fetch-site"];
  if (site ? site === "same-origin" : origin === undefined || origin.replace(/^https?:\/\//, "") === host) return;
  throw new ServiceError("forbidden", "Pages on other sites may not call this service unless CORS_ORIGINS lists them.");
}

async function requireKeys(app: ServiceApp, settings: Settings): Promise<Charge> {
  const known = settings.apiKeys.map(digest);
  const keyIndex = ({ headers }: FastifyRequest): number => {
    const key = /^bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? headers["x-api-key"];
    const given = digest(String(key ?? ""));
    // Digests have one length, and every one is compared, so the time taken tells nothing about any key.
    return known.map((candidate) => timingSafeEqual(candidate, given)).indexOf(true);
  };

  await app.register(rateLimit, { global: false, timeWindow: MINUTE_MS, cache: 50_000 });
  const byKey = app.createRateLimit({ max: settings.keyRateLimit, keyGenerator: keyIndex });
  const byAddress = app.createRateLimit({ max: settings.addressRateLimit });

  app.addHook("onRequest", async (request, reply) => {
    const access = request.is404 ? "open" : (request.routeOptions.config.access ?? "key");
    if (access === "unlimited") return;
    const hasKey = keyIndex(request) >= 0;
    await count(hasKey ? byKey : byAddress, request);
    if (hasKey || access === "open") return;
    reply.header("www-authenticate", "Bearer");
    throw new ServiceError("unauthorized", "This route needs a valid API key, sent as `Authorization: Bearer <key>`.");
  });
  return async (request, times) => {
    for (let charged = 0; charged < times; charged++) await count(byKey, request);
  };
}

async function count(limiter: Limiter, request: FastifyRequest): Promise<void> {
  const limit = await limiter(request);
  if (limit.isAllowed || !limit.isExceeded) return;
  throw new ServiceError("rate_limited", `The limit is ${limit.max} requests a minute.`, {
    retryAfterSeconds: limit.ttlInSeconds,
  });
}

function digest(key: string): Buffer {
  return createHash("sha256").update(key).digest();
}

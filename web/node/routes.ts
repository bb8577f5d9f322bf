import fastifyStatic from "@fastify/static";
import { packagePath } from "../../prover/package-path.js";
import type { RoutePlugin } from "../../prover/service/plugin.js";

export const WEB_FOLDER = packagePath("dist/web/public");

/** The chain, the dealer and a prover service may be anywhere, but code, styles and fonts come only from here. */
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "connect-src *",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** A browser gives the prover's threads shared memory only in a page that these isolate. */
export const ISOLATION_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Serves the web app at `/`. Its own routes are in the URL's fragment, so every other path stays the API's. */
export const webRoutes: RoutePlugin = async (app) => {
  app.addHook("onRoute", (route) => {
    route.config = { ...route.config, access: "open" };
  });
  app.addHook("onSend", async (_request, reply) => {
    reply.headers({ ...ISOLATION_HEADERS, "content-security-policy": CONTENT_POLICY, "cache-control": "no-cache" });
  });
  await app.register(fastifyStatic, { root: WEB_FOLDER, wildcard: false, preCompressed: true, cacheControl: false });
};

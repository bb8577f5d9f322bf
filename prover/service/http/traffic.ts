import type { Metrics } from "../metrics.js";
import type { ServiceApp } from "../plugin.js";
import { failureCode } from "./failures.js";

/** By convention, the status of a request whose caller hung up. */
const HUNG_UP = 499;

/** Logs and counts each request by its route's pattern, since a URL may hold a job's id or a mistyped secret. */
export function watchTraffic(app: ServiceApp, metrics: Metrics): void {
  app.addHook("onRequest", (request, reply, done) => {
    const start = performance.now();
    reply.headers({ "x-request-id": request.id, "x-content-type-options": "nosniff" });
    // Answers hold salts and rules' wording. A route whose answer is public may say otherwise.
    reply.header("cache-control", "no-store");
    reply.raw.once("close", () => {
      const { method, routeOptions } = request;
      const route = routeOptions.url ?? "unknown";
      const status = reply.raw.writableFinished ? reply.statusCode : HUNG_UP;
      const ms = performance.now() - start;
      metrics.countRequest(method, route, status, ms);
      if (routeOptions.config.access === "unlimited") return;
      request.log.info({ method, route, status, code: failureCode(reply), ms: Math.round(ms) }, "request");
    });
    done();
  });
}

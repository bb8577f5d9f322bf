import { setTimeout as sleep } from "node:timers/promises";
import type { Backend } from "../backend.js";
import { ServiceError } from "../errors.js";
import type { ServiceApp } from "../plugin.js";

const CHECK_EVERY_MS = 20;

/** Returns the function that drains. The port stays open meanwhile, so that callers can collect their jobs. */
export function prepareToDrain(app: ServiceApp, backend: Backend, timeoutMs: number): () => Promise<void> {
  let draining = false;
  let unanswered = 0;

  app.addHook("onRequest", async (request, reply) => {
    if (draining) {
      reply.header("connection", "close");
      if (!request.routeOptions.config.whileDraining)
        throw new ServiceError("unavailable", "The service is shutting down.");
    } else if (!reply.raw.destroyed) {
      unanswered++;
      reply.raw.once("close", () => unanswered--);
    }
  });

  return async () => {
    draining = true;
    const giveUpAt = performance.now() + timeoutMs;
    while (unanswered > 0 || backend.holdsJobs()) {
      if (performance.now() >= giveUpAt) return app.log.warn({ unanswered }, "stopping before all work is done");
      await sleep(CHECK_EVERY_MS);
    }
  };
}

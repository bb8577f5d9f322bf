import { setTimeout as sleep } from "node:timers/promises";
import type { Admission } from "../admission.js";
import type { Backend } from "../backend.js";
import { ServiceError } from "../errors.js";
import type { ServiceApp } from "../plugin.js";

const CHECK_EVERY_MS = 20;
/** How long refusals get to leave before the connections are cut. */
const LAST_ANSWERS_MS = 1000;

const shuttingDown = (): ServiceError => new ServiceError("unavailable", "The service is shutting down.");

/** Returns the function that drains. The port stays open meanwhile, so that callers can collect their jobs. */
export function prepareToDrain(
  app: ServiceApp,
  backend: Backend,
  admission: Admission,
  timeoutMs: number,
): () => Promise<void> {
  let draining = false;
  let unanswered = 0;

  app.addHook("onRequest", (request, reply, done) => {
    if (draining) {
      reply.header("connection", "close");
      if (!request.routeOptions.config.whileDraining) return done(shuttingDown());
    }
    if (!reply.raw.destroyed) {
      unanswered++;
      reply.raw.once("close", () => unanswered--);
    }
    done();
  });

  return async () => {
    draining = true;
    if (await comesTrue(() => unanswered === 0 && !backend.holdsJobs(), timeoutMs)) return;
    app.log.warn({ unanswered }, "stopping before all work is done");
    // A client retries a 503, but cannot tell what a cut connection means.
    admission.turnAway(shuttingDown());
    await comesTrue(() => unanswered === 0, LAST_ANSWERS_MS);
  };
}

async function comesTrue(condition: () => boolean, withinMs: number): Promise<boolean> {
  const giveUpAt = performance.now() + withinMs;
  while (!condition()) {
    if (performance.now() >= giveUpAt) return false;
    await sleep(CHECK_EVERY_MS);
  }
  return true;
}

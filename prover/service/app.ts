import { randomUUID } from "node:crypto";
import type { TypeBoxTypeProvider } from "@fastify/type-provider-typebox";
import Fastify, { type FastifyBaseLogger, type FastifyRequest, LogController } from "fastify";
import { InputError } from "../errors.js";
import { parseJson } from "../json.js";
import { Admission } from "./admission.js";
import type { DeploymentAnswer } from "./answers.js";
import type { Backend } from "./backend.js";
import type { Catalogue } from "./catalogue.js";
import { guard } from "./http/access.js";
import { serveDocs } from "./http/docs.js";
import { prepareToDrain } from "./http/draining.js";
import { noSuchRoute, refuseConnection, schemaFailure, sendFailure } from "./http/failures.js";
import { watchTraffic } from "./http/traffic.js";
import type { Metrics } from "./metrics.js";
import type { RoutePlugin, ServiceApp } from "./plugin.js";
import { addCircuitRoutes } from "./routes/circuits.js";
import { addJobRoutes } from "./routes/jobs.js";
import { addProofRoutes } from "./routes/proofs.js";
import { addStatusRoutes } from "./routes/status.js";
import type { Settings } from "./settings.js";

export interface AppParts {
  settings: Settings;
  log: FastifyBaseLogger;
  metrics: Metrics;
  backend: Backend;
  catalogue: Catalogue;
  routes: RoutePlugin[];
  deployment: (() => DeploymentAnswer | undefined) | undefined;
}

export interface App {
  app: ServiceApp;
  /** Refuses new work, and resolves when the accepted work is done or the time for that is up. */
  drain(): Promise<void>;
}

/** How long a request may take to arrive. */
const REQUEST_TIMEOUT_MS = 30_000;

export async function createApp(parts: AppParts): Promise<App> {
  const { settings, metrics, backend, catalogue } = parts;
  const app = Fastify({
    loggerInstance: parts.log,
    // Fastify's own lines hold the URL and each error's message.
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    bodyLimit: settings.bodyLimitBytes,
    requestTimeout: REQUEST_TIMEOUT_MS,
    forceCloseConnections: true,
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true },
    // By default Ajv would round a big number into a string and drop a misspelt field.
    ajv: { customOptions: { coerceTypes: false, removeAdditional: false, allowUnionTypes: true, verbose: true } },
    schemaErrorFormatter: schemaFailure,
    frameworkErrors: (error, _request, reply) => sendFailure(error, reply),
    clientErrorHandler: refuseConnection,
  }).withTypeProvider<TypeBoxTypeProvider>();

  app.setErrorHandler((error, _request, reply) => sendFailure(error, reply));
  app.setNotFoundHandler((_request, reply) => sendFailure(noSuchRoute(), reply));
  // Every body is JSON, whatever it is labelled: `curl -d` calls it a form.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, readBody);

  watchTraffic(app, metrics);
  const charge = await guard(app, settings);
  const admission = new Admission(catalogue, settings, metrics);
  const drain = prepareToDrain(app, backend, admission, settings.drainTimeoutMs);
  await serveDocs(app);

  for (const plugin of parts.routes) {
    await app.register(async (scope) => plugin(scope.withTypeProvider(), { prove: admission.prove.bind(admission) }));
  }
  addProofRoutes(app, admission, charge, settings.batchLimit);
  addJobRoutes(app, admission, backend);
  addCircuitRoutes(app, catalogue);
  addStatusRoutes(app, parts);
  return { app, drain };
}

async function readBody({ is404, headers }: FastifyRequest, body: Buffer): Promise<unknown> {
  if (is404) return undefined;
  if (/gzip|deflate|br|zstd/i.test(headers["content-encoding"] ?? "")) {
    throw new InputError("The body is compressed; send plain JSON, with no Content-Encoding.");
  }
  return parseJson(body);
}

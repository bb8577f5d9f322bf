import type { AddressInfo } from "node:net";
import type { BuiltCircuit } from "../artifacts/built-circuit.js";
import { InputError } from "../errors.js";
import type { DeploymentAnswer } from "./answers.js";
import { type App, createApp } from "./app.js";
import type { Backend } from "./backend.js";
import { Catalogue } from "./catalogue.js";
import { EmbeddedBackend } from "./embedded/backend.js";
import { createLog, type LogDestination, type Logger } from "./log.js";
import { Metrics } from "./metrics.js";
import type { RoutePlugin } from "./plugin.js";
import { readSettings, requireKeysOffLoopback, type Settings } from "./settings.js";

export interface ServiceOptions {
  circuits: BuiltCircuit[];
  routes?: RoutePlugin[];
  /** Asked at each request, so it may change. All of it is public. */
  deployment?: () => DeploymentAnswer | undefined;
  /** Default: from the environment. */
  settings?: Settings;
  /** Takes JSON lines. Default: stderr. */
  log?: LogDestination;
}

export interface Service {
  url: string;
  /** Serves these from now on. If one cannot be loaded, nothing changes. */
  replaceCircuits(circuits: BuiltCircuit[]): Promise<void>;
  /** Refuses new work, finishes what was accepted, and stops. */
  close(): Promise<void>;
}

export async function startService(options: ServiceOptions): Promise<Service> {
  const { circuits, routes = [], deployment, settings = readSettings(process.env) } = options;
  requireKeysOffLoopback(settings);
  const log = createLog(settings.logLevel, options.log);
  const metrics = new Metrics();
  const backend = await createBackend(settings, metrics, log);
  const catalogue = new Catalogue(backend);
  try {
    const [{ app, drain }] = await Promise.all([
      createApp({ settings, log, metrics, backend, catalogue, routes, deployment }),
      catalogue.replace(circuits),
    ]);
    const url = await listen(app, settings);
    let closing: Promise<void> | undefined;
    const close = async (): Promise<void> => {
      await drain();
      await app.close();
      await backend.close();
    };
    return { url, replaceCircuits: (next) => catalogue.replace(next), close: () => (closing ??= close()) };
  } catch (error) {
    await backend.close();
    throw error;
  }
}

async function createBackend(settings: Settings, metrics: Metrics, log: Logger): Promise<Backend> {
  if (!settings.redis) return new EmbeddedBackend(settings, metrics, log);
  // BullMQ takes a quarter of a second to load.
  const { QueueBackend } = await import("./queue/backend.js");
  return QueueBackend.connect(settings.redis, settings, metrics, log);
}

async function listen(app: App["app"], { host, port }: Settings): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (cause) {
    throw listenError(cause, { host, port });
  }
  const { address, family, port: boundPort } = app.server.address() as AddressInfo;
  // "Every interface" is no address to call.
  const name = ["0.0.0.0", "::"].includes(address) ? "127.0.0.1" : family === "IPv6" ? `[${address}]` : address;
  return `http://${name}:${boundPort}`;
}

export function listenError(cause: unknown, { host, port }: Pick<Settings, "host" | "port">): unknown {
  const { code, syscall } = cause as NodeJS.ErrnoException;
  if (!syscall) return cause;
  const advice =
    code === "EADDRINUSE" ? "the port is in use. Stop what uses it, or set PORT" : `${code}. Check HOST and PORT`;
  return new InputError(`Cannot listen on ${host} port ${port}: ${advice}.`, { cause });
}

import { Command } from "commander";
import { untilInterrupted } from "../cli/interrupt.js";
import { progress, report } from "../cli/output.js";

async function serve(names: string[]): Promise<void> {
  const { readSettings, requireKeysOffLoopback, shutdownLimitMs } = await import("../../prover/service/settings.js");
  const settings = readSettings(process.env);
  // Before a build that may take a minute.
  requireKeysOffLoopback(settings);
  const [{ startService }, { builtCircuits }, { gameRoutes, publishedDeployment }] = await Promise.all([
    import("../../prover/service/server.js"),
    import("../cli/project.js"),
    import("../cli/serving.js"),
  ]);
  const deployment = await publishedDeployment(settings);
  const circuits = await builtCircuits(names);
  const service = await startService({ circuits, settings, routes: await gameRoutes(), deployment: () => deployment });
  const interrupted = untilInterrupted(shutdownLimitMs(settings));
  const served = circuits.map(({ name }) => name);
  report(
    { url: service.url, circuits: served, queue: settings.redis ? "redis" : "embedded" },
    `Serving ${served.join(", ")}${settings.redis ? " through Redis" : ""}\nAPI docs: ${service.url}/docs`,
  );
  await interrupted;
  progress("Finishing accepted work");
  await service.close();
}

export default new Command("serve")
  .description("run the prover service alone, with no chain")
  .argument("[circuit...]", "names of files in circuits/; all if left out")
  .addHelpText(
    "after",
    "\nSettings come from the environment: HOST, PORT, API_KEYS, REDIS_URL and more (docs/operating.md).",
  )
  .action(serve);

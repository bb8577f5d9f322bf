import { Command } from "commander";
import { untilInterrupted } from "../cli/interrupt.js";
import { progress, report } from "../cli/output.js";

async function work(names: string[]): Promise<void> {
  const { readSettings, requireRedis, shutdownLimitMs } = await import("../../prover/service/settings.js");
  const settings = readSettings(process.env);
  // Before a build that may take a minute.
  requireRedis(settings);
  const [{ startWorker }, { builtCircuits }] = await Promise.all([
    import("../../prover/service/queue/worker.js"),
    import("../cli/project.js"),
  ]);
  const circuits = await builtCircuits(names);
  const worker = await startWorker({ circuits, settings });
  const interrupted = untilInterrupted(shutdownLimitMs(settings));
  report(
    { circuits: circuits.map(({ name, fingerprint }) => ({ name, fingerprint })) },
    `Taking jobs for ${circuits.map(({ name }) => name).join(", ")}`,
  );
  await interrupted;
  progress("Finishing the proofs in hand");
  await worker.close();
}

export default new Command("worker")
  .description("prove what `serve` queues in Redis")
  .argument("[circuit...]", "names of files in circuits/; all if left out")
  .addHelpText("after", "\nIt needs the service's REDIS_URL, QUEUE_KEY and .sheepskin folder (docs/operating.md).")
  .action(work);

import { relative } from "node:path";
import { Command } from "commander";
import type { Project } from "../../toolkit/build/project.js";
import { untilInterrupted } from "../cli/interrupt.js";
import { fail, progress, report } from "../cli/output.js";
import { table } from "../cli/table.js";

async function build(names: string[], project?: Project): Promise<void> {
  const { builtCircuits } = await import("../cli/project.js");
  const circuits = (await builtCircuits(names, project)).map(
    ({ name, constraints, publicSignals, keyKind, contributors, fingerprint, folder }) => ({
      name,
      constraints,
      publicSignals,
      keyKind,
      contributors,
      fingerprint,
      folder,
    }),
  );
  const rows = circuits.map(({ name, constraints, keyKind, fingerprint, folder }) => [
    name,
    `${constraints} constraints`,
    `${keyKind} key`,
    fingerprint.slice(0, 12),
    relative(".", folder),
  ]);
  report({ circuits }, table(rows));
}

async function watch(names: string[]): Promise<void> {
  const { findProject } = await import("../../toolkit/build/project.js");
  const { watchProject } = await import("../../toolkit/build/watch.js");
  const project = findProject();
  const watcher = await watchProject(project, () => build(names, project).catch(fail));
  progress("Watching for changes; Ctrl-C stops");
  await untilInterrupted();
  await watcher.close();
  process.exitCode = 0;
}

export default new Command("build")
  .description("compile circuits, and make their keys, verifiers and types")
  .argument("[circuit...]", "names of files in circuits/; all if left out")
  .option("--watch", "build again after each edit")
  .action((names: string[], options: { watch?: boolean }) => (options.watch ? watch(names) : build(names)));

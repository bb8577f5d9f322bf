// `npm run bench -- [suite...] [--json]`. A suite is a file bench/<suite>.bench.ts whose default export measures it.
import { availableParallelism, cpus } from "node:os";
import { Argument, program } from "commander";
import { type Figures, findSuites } from "./bench/suites.js";
import { fail, progress, report, useJson, wantsJson } from "./cli/output.js";

const suites = await findSuites(new URL("bench/", import.meta.url));
const USUAL = ["prover", "service", "gas"];

program
  .name("npm run bench --")
  .addArgument(new Argument("[suite...]", "what to measure").choices([...suites.keys()]).default(USUAL))
  .option("--json", "print the figures as one object")
  .on("option:json", useJson)
  .parse();

function table(figures: Figures): string {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  const rows = Object.entries(figures).map(([name, value]) => `  ${name.padEnd(width)}  ${value.toLocaleString("en")}`);
  return rows.join("\n");
}

try {
  progress(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  const results: Record<string, Figures> = {};
  for (const name of program.processedArgs[0] as string[]) {
    progress(`Measuring ${name}`);
    const figures = (await suites.get(name)?.()) ?? {};
    results[name] = figures;
    if (!wantsJson()) report(figures, `${name}\n${table(figures)}\n`);
  }
  const all = Object.values(results);
  if (wantsJson()) report(all.length === 1 ? all[0] : results, "");
} catch (error) {
  fail(error);
}
// snarkjs leaves its threads running.
process.stdout.write("", () => process.exit());

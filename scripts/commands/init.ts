import { relative } from "node:path";
import { Command } from "commander";
import { report } from "../cli/output.js";
import { table } from "../cli/table.js";

export default new Command("init")
  .description("start a project of your own from a small working game: circuit, contract, deploy plan and test")
  .argument("[dir]", "where to put it; no file there is written over", ".")
  .action(async (dir: string) => {
    const [{ initProject }, { SCRIPTS }] = await Promise.all([
      import("../../toolkit/init/init.js"),
      import("../../toolkit/init/package-file.js"),
    ]);
    const { folder, files, scripts, installed } = await initProject(dir);
    const path = relative(".", folder);
    // A project that had these scripts keeps its own.
    const command = (name: keyof typeof SCRIPTS): string =>
      scripts[name] === SCRIPTS[name] ? `npm ${name}` : SCRIPTS[name].replace("sheepskin", "npx sheepskin");
    const steps = [
      ...(path ? [[`cd ${/^[\w./-]+$/.test(path) ? path : `"${path}"`}`, ""]] : []),
      ...(installed ? [] : [["npm install", ""]]),
      [command("test"), "tests the circuit, and whole games on an EVM"],
      [command("start"), "deploys the game on a local chain, and serves its prover"],
      ["node play.mjs", "plays it, from a second terminal"],
    ];
    const indented = (lines: string): string => lines.replace(/^/gm, "  ");
    report(
      { folder, files, next: steps.map(([step]) => step) },
      `Wrote a game of higher or lower in ${folder}:\n\n${indented(files.join("\n"))}\n\nNext:\n\n${indented(table(steps))}`,
    );
  });

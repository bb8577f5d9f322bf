import { Command } from "commander";
import { CAVEAT, describeCheck } from "../../toolkit/check/report.js";
import { progress, report } from "../cli/output.js";

export default new Command("check")
  .description("look for under-constrained signals: a second witness for the same input, with other outputs")
  .argument("<circuit>", "the name of a file in circuits/")
  .argument("<input.json>", "a valid input, or - for standard input")
  .addHelpText("after", `\nExits with status 1 if it finds one.\n${CAVEAT}`)
  .action(async (typed: string, inputPath: string) => {
    const [{ readJsonFile }, { circuitPath, findProject, selectCircuits }, { readCircuitSource }, { checkCircuit }] =
      await Promise.all([
        import("../cli/read-file.js"),
        import("../../toolkit/build/project.js"),
        import("../../toolkit/compile/circom.js"),
        import("../../toolkit/check/check.js"),
      ]);
    const project = findProject();
    const name = selectCircuits(project, [typed])[0] as string;
    const source = readCircuitSource(circuitPath(project, name));
    const input = await readJsonFile(inputPath);
    const result = await checkCircuit(source, input, { cache: project.cache, onProgress: progress });
    report({ circuit: name, ...result, caveat: CAVEAT }, describeCheck(name, result));
    if (result.faults.length > 0) process.exitCode = 1;
  });

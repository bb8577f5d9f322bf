import { Command } from "commander";
import { progress, report } from "../cli/output.js";

export default new Command("build").description("compile the project's contracts").action(async () => {
  const { compileContracts } = await import("../../toolkit/contracts/compile.js");
  const contracts = await compileContracts(process.cwd(), "contracts", {
    cache: ".sheepskin/cache",
    onProgress: progress,
  });
  const names = contracts.map(({ name }) => name);
  report({ contracts: names }, names.join("\n"));
});

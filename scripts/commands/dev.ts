import { Command } from "commander";

export default new Command("dev")
  .description("build, start a local chain, deploy, and serve the API and the web app")
  .addHelpText(
    "after",
    "\nThe service listens on HOST and PORT (127.0.0.1:3000), and the chain on CHAIN_PORT (8545).\n" +
      "In a project of your own, each edit is built and deployed again.",
  )
  .action(async () => (await import("../cli/dev.js")).runDev());

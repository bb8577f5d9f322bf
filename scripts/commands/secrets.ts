import { Command } from "commander";

const secrets = new Command("secrets")
  .description("move the secrets behind your stakes to or from a browser or another computer")
  .addHelpText("after", "\nThey are kept in SHEEPSKIN_SECRETS, or else in ~/.local/share/sheepskin/secrets.");

secrets
  .command("export <file>")
  .description("write them all to a new file that only you can read")
  .action(async (file: string) => (await import("../cli/secrets.js")).exportTo(file));

secrets
  .command("import <file>")
  .description("add those of an exported file")
  .action(async (file: string) => (await import("../cli/secrets.js")).importFrom(file));

export default secrets;

#!/usr/bin/env node
// Each file in commands/ default-exports one commander Command, and imports what is heavy inside its action.
import { readdirSync, readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { packagePath } from "../prover/package-path.js";
import { fail, report, useJson, wantsJson } from "./cli/output.js";

const { description, version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const program = new Command("sheepskin").description(description).version(version);
program.configureHelp({ subcommandTerm: (command) => command.name() });

const folder = new URL("commands/", import.meta.url);
const files = readdirSync(folder).filter((name) => name.endsWith(".js"));
const named = files.filter((name) => name === `${process.argv[2]}.js`);
const needed = named.length > 0 ? named : files.sort();
for (const module of await Promise.all(needed.map((name) => import(new URL(name, folder).href)))) {
  program.addCommand(module.default);
}

function prepare(command: Command): void {
  command.exitOverride().showHelpAfterError("(add --help for usage)");
  if (command.commands.length === 0) command.option("--json", "print the result as JSON");
  command.commands.forEach(prepare);
}
prepare(program);
if (process.argv.includes("--json")) useJson();

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode;
    const message = error.message.replace(/^error: /, "");
    if (error.exitCode !== 0 && wantsJson()) report({ error: { code: "usage", message } }, "");
  } else {
    fail(error);
  }
}

// Libraries leave threads and sockets open, so the process is ended once its output has drained.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit();

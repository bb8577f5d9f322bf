// Programs as a user would run them in a folder of their own, with nothing of this checkout in reach.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname } from "node:path";
import { writeProject } from "./circom-project.js";
import { run } from "./cli.js";

const secrets = dirname(writeProject({ "notes.txt": "" }));
const env = {
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  NODE_PATH: "",
  NO_COLOR: "1",
  HOST: "127.0.0.1",
  PORT: "0",
  CHAIN_PORT: "0",
  SHEEPSKIN_SECRETS: secrets,
  // If the command is missing, npx must fail rather than fetch a package of that name.
  npm_config_yes: "false",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  npm_config_update_notifier: "false",
};

export const shell = (cwd: string, script: string) => run(cwd, "sh", ["-ec", script], env);

/** Starts a command that runs `sheepskin dev`, and waits until it is ready. */
export async function startDev(cwd: string, script: string) {
  // In a process group, since npm does not pass signals on through its shell.
  const child = spawn("sh", ["-ec", script], { cwd, env: { ...process.env, ...env }, detached: true });
  const closed = once(child, "close");
  let output = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        if (output.includes("Ctrl-C stops")) resolve();
      });
    }
    void closed.then(() => reject(new Error(`${script} ended:\n${output}`)));
  });
  return {
    output,
    url: /(http:\S+)\/docs/.exec(output)![1]!,
    async stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, "SIGINT");
      await closed;
    },
  };
}

import { cp, readdir, rm, symlink } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../../prover/package-path.js";
import { createDevChain } from "../../toolkit/chain/dev-chain.js";
import { progress } from "../cli/output.js";
import { node, whileRunning } from "./commands/processes.js";
import { inScratchFolder } from "./samples.js";
import type { Figures } from "./suites.js";
import { rounded, timed } from "./timing.js";

// With no lock file, `npm start` installs nothing, so the packages that the copy borrows are safe.
const NOT_COPIED = /^(\.|(node_modules|package-lock\.json|dist|generated|keys|deployments|ceremonies)$)/;

/** This checkout as a fresh clone would have it, once its packages are downloaded. */
async function copyCheckout(root: string): Promise<void> {
  for (const name of (await readdir(packagePath())).filter((name) => !NOT_COPIED.test(name))) {
    await cp(packagePath(name), join(root, name), { recursive: true });
  }
  await symlink(packagePath("node_modules"), join(root, "node_modules"), "junction");
}

/** The time until `npm start` says that it is ready, and its memory after one proof. */
function npmStart(root: string, prefix: string): Promise<Figures> {
  const began = performance.now();
  return whileRunning(root, ["npm", "start"], async (expect) => {
    const [, url] = await expect(/API docs +(\S+)\/docs/);
    const readyMs = performance.now() - began;
    const body = JSON.stringify({ context: "1", move: "rock" });
    const proofMs = await timed(async () => {
      const answer = await fetch(`${url}/v1/games/rps/commit`, { method: "POST", body });
      if (!answer.ok) throw new Error(await answer.text());
    })();
    const metrics = await (await fetch(`${url}/metrics`)).text();
    const residentBytes = Number(/^process_resident_memory_bytes (\S+)/m.exec(metrics)?.[1]);
    return {
      [`${prefix}.readyMs`]: rounded(readyMs),
      [`${prefix}.firstProofMs`]: rounded(proofMs),
      [`${prefix}.residentMb`]: Math.round(residentBytes / 2 ** 20),
    };
  });
}

/** Every bundled game, built already, to an empty chain over HTTP; then again, with nothing left to send. */
async function deploy(root: string): Promise<Figures> {
  await rm(join(root, "deployments"), { recursive: true });
  const chain = await (await createDevChain()).listen(0);
  try {
    const run = timed(() => node(root, "dist/scripts/cli.js", "deploy", "--rpc", chain.url));
    return { "deploy.allGamesMs": rounded(await run()), "deploy.againMs": rounded(await run()) };
  } finally {
    await chain.close();
  }
}

/** `npm start` twice, and then `sheepskin deploy`, in a fresh copy of this checkout. */
export default function start(): Promise<Figures> {
  progress("Starting a fresh copy of this checkout");
  return inScratchFolder(async (root) => {
    await copyCheckout(root);
    const [first, later] = [await npmStart(root, "firstStart"), await npmStart(root, "laterStart")];
    return { ...first, ...later, ...(await deploy(root)) };
  });
}

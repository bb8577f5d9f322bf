import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import Fastify from "fastify";
import type { Page } from "playwright-core";
import type { groth16 } from "snarkjs";
import { SheepskinError } from "../../prover/errors.js";
import type { ProofResult } from "../../prover/index.js";
import { packagePath } from "../../prover/package-path.js";
import type { Pool } from "../../prover/threads/pool.js";
import { ISOLATION_HEADERS, WEB_FOLDER } from "../../web/node/routes.js";
import { launchChromium } from "../chromium.js";
import { loadSample } from "./samples.js";
import type { Figures } from "./suites.js";
import { comparison, race } from "./timing.js";

/** The circuits that players prove. */
const CIRCUITS = ["rpsCommit", "pokerHoleCards", "shepherdKillSheep", "wolfKillSheep"];
const ROUNDS = 5;
const HTML = `<!doctype html><script src="snarkjs.js"></script>
<script type="module">import { createBrowserPool } from "./pool.js"; window.pool = createBrowserPool();</script>`;

// Globals of the page.
declare const pool: Pool;
declare const snarkjs: { groth16: typeof groth16 };

/** A warm proof from its inputs, by the web app's own workers and by snarkjs, in one Chromium page. */
export default async function browser(): Promise<Figures> {
  const { outputFiles } = await build({
    entryPoints: [packagePath("web/proving/browser-pool.ts")],
    bundle: true,
    format: "esm",
    write: false,
  });
  const files: Record<string, Uint8Array | undefined> = {
    "pool.js": outputFiles[0]?.contents,
    "worker.js": await readFile(`${WEB_FOLDER}/worker.js`),
    "snarkjs.js": await readFile(packagePath("node_modules/snarkjs/build/snarkjs.min.js")),
  };
  const server = Fastify();
  server.get("/", (_, reply) => reply.headers(ISOLATION_HEADERS).type("text/html").send(HTML));
  server.get<{ Params: { file: string } }>("/:file", ({ params }, reply) =>
    reply.headers(ISOLATION_HEADERS).type("text/javascript").send(files[params.file]),
  );
  const chromium = await launchChromium();
  try {
    const page = await chromium.newPage();
    await page.goto(await server.listen({ host: "127.0.0.1", port: 0 }));
    const figures: Figures = { chromium: chromium.version() };
    for (const name of CIRCUITS) {
      const { zkey, wasm, input } = await loadSample(name);
      Object.assign(files, { zkey, wasm });
      Object.assign(figures, await proveInPage(page, name, input));
    }
    return figures;
  } finally {
    await chromium.close();
    await server.close();
  }
}

/** Both provers hold their files in memory, and are timed inside the page. snarkjs verifies each of our proofs. */
async function proveInPage(page: Page, name: string, input: object): Promise<Figures> {
  const lanes = await page.evaluateHandle(async (input) => {
    const download = async (file: string): Promise<Uint8Array> =>
      new Uint8Array(await (await fetch(file)).arrayBuffer());
    const [zkey, wasm] = [await download("zkey"), await download("wasm")];
    const prover = await pool.load({ zkey, wasm });
    await prover.warm();
    const results: ProofResult[] = [];
    return {
      ours: async () => results.push(await prover.prove(input)),
      snarkjs: () => snarkjs.groth16.fullProve({ ...input }, wasm, zkey),
      async allVerify() {
        for (const { proof, publicSignals } of results) {
          if (!(await snarkjs.groth16.verify(prover.verificationKey, publicSignals, proof))) return false;
        }
        return true;
      },
    };
  }, input);
  const timed = (lane: "ours" | "snarkjs") => (): Promise<number> =>
    lanes.evaluate(async (lanes, lane) => {
      const start = performance.now();
      await lanes[lane]();
      return performance.now() - start;
    }, lane);
  const medians = await race({ ours: timed("ours"), snarkjs: timed("snarkjs") }, ROUNDS);
  if (!(await lanes.evaluate((lanes) => lanes.allVerify()))) {
    throw new SheepskinError("invalid_proof", `A timed proof of ${name} does not verify`);
  }
  return comparison(name, medians);
}

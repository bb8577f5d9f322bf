import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { rapidsnarkMethod } from "./rapidsnark.js";
import { inScratchFolder, loadSample, OTHER_SAMPLES } from "./samples.js";
import { proveSideBySide, type Statement } from "./side-by-side.js";
import type { Figures } from "./suites.js";

/** In a process of its own, since this one also holds snarkjs and the compiler. */
function peakMegabytes({ zkey, wtns }: Statement): Promise<number> {
  return inScratchFolder(async (folder) => {
    const [zkeyPath, wtnsPath] = [join(folder, "key.zkey"), join(folder, "witness.wtns")];
    await Promise.all([writeFile(zkeyPath, zkey), writeFile(wtnsPath, wtns)]);
    const script = fileURLToPath(new URL("peak-memory.js", import.meta.url));
    return Number((await promisify(execFile)(process.execPath, [script, zkeyPath, wtnsPath])).stdout);
  });
}

/** Warm proving of circuits that nothing was tuned to. */
export default async function sizes(): Promise<Figures> {
  const figures: Figures = { rapidsnark: rapidsnarkMethod };
  for (const name of OTHER_SAMPLES) {
    const sample = await loadSample(name);
    const { constraints } = sample.info;
    figures[`${name}.constraints`] = constraints;
    Object.assign(figures, await proveSideBySide(name, sample, constraints > 10_000 ? 1 : 5));
    figures[`${name}.peakMB`] = await peakMegabytes(sample);
  }
  return figures;
}

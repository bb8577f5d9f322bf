import { checkCircuit } from "../../toolkit/check/check.js";
import { inScratchFolder, sampleSource } from "./samples.js";
import type { Figures } from "./suites.js";
import { rounded, timed } from "./timing.js";

/** From 240 to 65,000 constraints after optimisation. */
const SAMPLES = ["poseidon1", "wolfKillSheep", "poseidon16", "pokerDeal", "sha256x2", "poseidon270"];

/** `sheepskin check` after an edit, when it must compile, and again on another input, when it need not. */
export default function check(): Promise<Figures> {
  return inScratchFolder(async (cache) => {
    const figures: Figures = {};
    for (const name of SAMPLES) {
      const run = async (): Promise<void> => {
        const { source, input } = await sampleSource(name);
        const { constraints, faults, finished } = await checkCircuit(source, input, { cache });
        if (faults.length > 0 || !finished) throw new Error(`check does not pass ${name}`);
        figures[`${name}.unoptimisedConstraints`] = constraints;
      };
      const [coldMs, cachedMs] = [await timed(run)(), await timed(run)()];
      Object.assign(figures, { [`${name}.coldMs`]: rounded(coldMs), [`${name}.cachedMs`]: rounded(cachedMs) });
    }
    return { ...figures, peakMB: Math.round(process.resourceUsage().maxRSS / 1024) };
  });
}

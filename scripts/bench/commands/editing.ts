import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../../../prover/package-path.js";
import { writeAtomically } from "../../../toolkit/build/files.js";
import { progress } from "../../cli/output.js";
import { inScratchFolder } from "../samples.js";
import type { Figures } from "../suites.js";
import { percentile, rounded, timed } from "../timing.js";
import { CLI, sheepskin, whileRunning } from "./processes.js";

const EDITS = 3;
const BUILT = /(\d+) constraints +development key/;

/** Each edit has other constraints, so each needs a new key. */
const circuit = (edit: number): string => `pragma circom 2.2.0;
include "${packagePath("scripts/bench/circuits/poseidon.circom")}";
template Edited() {
    signal input start;
    signal output end <== PoseidonChain(5)(start + ${edit});
}
component main = Edited();
`;

/** From saving a circuit to a usable key under `build --watch`, and a build that finds nothing stale. */
export function editing(): Promise<Figures> {
  progress("Editing under build --watch");
  return inScratchFolder(async (root) => {
    const path = join(root, "circuits/edited.circom");
    await writeAtomically(path, circuit(0));
    const watched = await whileRunning(root, [process.execPath, CLI, "build", "--watch"], async (expect) => {
      const [, constraints] = await expect(BUILT);
      const times: number[] = [];
      for (let edit = 1; edit <= EDITS; edit++) {
        times.push(await timed(() => writeFile(path, circuit(edit)).then(() => expect(BUILT)))());
      }
      return { "watch.constraints": Number(constraints), "watch.editToKeyMs": rounded(percentile(times, 0.5)) };
    });
    return { ...watched, "build.nothingStaleMs": rounded(await timed(() => sheepskin(root, "build"))()) };
  });
}

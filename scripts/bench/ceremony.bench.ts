import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { findProject } from "../../toolkit/build/project.js";
import { finishCeremony } from "../../toolkit/ceremony/beacon.js";
import { contribute } from "../../toolkit/ceremony/contribute.js";
import { startCeremony } from "../../toolkit/ceremony/start.js";
import { verifyCeremony } from "../../toolkit/ceremony/verify.js";
import { outsideData } from "../outside-data.js";
import { inScratchFolder } from "./samples.js";
import type { Figures } from "./suites.js";
import { rounded } from "./timing.js";

const PTAU = "ptau/powersOfTau28_hez_final_11.ptau";
/** The smallest game circuit, and the largest that this ptau reaches. */
const CIRCUITS = ["rpsCommit", "wolfKillSheep"];

/** Each step of a ceremony with one contributor, once, on a published ptau. */
export default async function ceremony(): Promise<Figures> {
  const ptau = outsideData(PTAU);
  if (!existsSync(ptau)) return { skipped: `SHEEPSKIN_TEST_DATA must name a folder that holds ${PTAU}` };
  const figures: Figures = {};
  await inScratchFolder(async (folder) => {
    const project = findProject(folder);
    for (const circuit of CIRCUITS) {
      const step = async <Result>(name: string, work: () => Promise<Result>): Promise<Result> => {
        const start = performance.now();
        const result = await work();
        figures[`${circuit}.${name}Ms`] = rounded(performance.now() - start);
        return result;
      };
      const { file } = await step("start", () => startCeremony(project, circuit, { ptau }));
      await step("contribute", () => contribute(file, { name: "Benchmark" }));
      const beacon = { value: randomBytes(32).toString("hex"), source: "Benchmark" };
      await step("beacon", () => finishCeremony(project, circuit, beacon));
      await step("verify", () => verifyCeremony(project, circuit, {}));
    }
  });
  return figures;
}

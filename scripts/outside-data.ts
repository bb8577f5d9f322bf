import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { packagePath } from "../prover/package-path.js";

const folder = resolve(process.env.SHEEPSKIN_TEST_DATA ?? packagePath("../shared/data"));

/** Other people's keys, ptau files and hand histories are optional: tests and benchmarks on them skip without them. */
export const noOutsideData = !existsSync(folder);
export const outsideData = (path: string): string => resolve(folder, path);

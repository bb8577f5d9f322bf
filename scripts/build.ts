// `npm run build`: everything that a checkout generates, in the order in which the parts need each other.
import { buildKernel } from "../prover/kernel/build/build-kernel.js";
import { packagePath } from "../prover/package-path.js";
import { SHIPPED_CACHE } from "../toolkit/build/cache.js";
import { circuitTypes } from "../toolkit/build/circuit-types.js";
import { compileCached } from "../toolkit/build/compile-cached.js";
import { mirrorFolder } from "../toolkit/build/files.js";
import { circuitNames, circuitPath, findProject } from "../toolkit/build/project.js";
import { readCircuitSource } from "../toolkit/compile/circom.js";
import { compileContracts } from "../toolkit/contracts/compile.js";
import { writeContractTypes } from "./build/contract-types.js";
import { transpile } from "./build/transpile.js";
import { buildWeb } from "./build/web.js";
import { fail, progress } from "./cli/output.js";

const options = { cache: SHIPPED_CACHE, onProgress: progress };

/** Keys are left to whoever runs the circuits, so that none can end up in the package. */
async function buildCircuits(): Promise<void> {
  const project = findProject(packagePath());
  const compile = async (name: string): Promise<[string, string]> => {
    const { info } = await compileCached(name, readCircuitSource(circuitPath(project, name)), options);
    return [packagePath("generated/circuits", `${name}.ts`), circuitTypes(name, info)];
  };
  const types = await Promise.all(circuitNames(project).map(compile));
  await mirrorFolder(packagePath("generated/circuits"), Object.fromEntries(types));
}

async function buildContracts(): Promise<void> {
  const contracts = await compileContracts(packagePath(), "contracts", options);
  await writeContractTypes(contracts, packagePath("generated/contracts"));
}

try {
  // The compilers' worker threads run from dist/.
  await Promise.all(["prover", "toolkit", "games", "web/node", "scripts"].map(transpile));
  const parts = [buildKernel(), buildCircuits(), buildContracts()];
  await Promise.allSettled(parts);
  await Promise.all(parts);
  await Promise.all([transpile("generated"), buildWeb(progress)]);
} catch (error) {
  fail(error);
  process.exit();
}

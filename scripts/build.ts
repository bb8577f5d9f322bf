// `npm run build`: everything that a checkout generates, in the order in which the parts need each other.
import { buildKernel } from "../prover/kernel/build/build-kernel.js";
import { packagePath } from "../prover/package-path.js";
import { SHIPPED_CACHE } from "../toolkit/build/cache.js";
import { compileContracts } from "../toolkit/contracts/compile.js";
import { writeContractTypes } from "./build/contract-types.js";
import { transpile } from "./build/transpile.js";
import { fail, progress } from "./cli/output.js";

try {
  await buildKernel();
  await Promise.all(["prover", "toolkit", "games", "scripts"].map(transpile));
  const contracts = await compileContracts(packagePath(), "contracts", { cache: SHIPPED_CACHE, onProgress: progress });
  await writeContractTypes(contracts, packagePath("generated/contracts"));
  await transpile("generated");
} catch (error) {
  fail(error);
  process.exit();
}

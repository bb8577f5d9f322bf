import { packagePath } from "../../prover/package-path.js";
import { findProject } from "../../toolkit/build/project.js";
import { TestChain } from "../../toolkit/chain/test-chain.js";
import { compileContracts } from "../../toolkit/contracts/compile.js";

export type { TestChain };

/** A fresh chain that can deploy everything in contracts/, and the test-only contracts in test/contracts/. */
export async function startChain() {
  const options = { cache: packagePath(".sheepskin/cache") };
  const compiled = await Promise.all(
    ["contracts", "test/contracts"].map((folder) => compileContracts(packagePath(), folder, options)),
  );
  return TestChain.start(compiled.flat(), findProject(packagePath()));
}

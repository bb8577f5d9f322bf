import { packagePath } from "../../prover/package-path.js";
import { findProject } from "../../toolkit/build/project.js";
import { TestChain } from "../../toolkit/chain/test-chain.js";
import { compileContracts } from "../../toolkit/contracts/compile.js";
import { progress } from "../cli/output.js";

/** A chain that can deploy the poker contracts and their test doubles. */
export async function startPokerChain(): Promise<TestChain> {
  const options = { cache: packagePath(".sheepskin/cache"), onProgress: progress };
  const folders = ["contracts/poker", "test/contracts/poker"];
  const compiled = await Promise.all(folders.map((folder) => compileContracts(packagePath(), folder, options)));
  return TestChain.start(compiled.flat(), findProject(packagePath()));
}

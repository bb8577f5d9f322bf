// The EVM and the Solidity compiler load slowly, so only the tests that use them import them.
import { findProject } from "../build/project.js";
import type { TestChain } from "../chain/test-chain.js";

/** An empty chain in this process, which can deploy the project's contracts and verifiers by name. */
export async function startChain(folder?: string): Promise<TestChain> {
  const [{ TestChain }, { compileContracts }] = await Promise.all([
    import("../chain/test-chain.js"),
    import("../contracts/compile.js"),
  ]);
  const project = findProject(folder);
  return TestChain.start(await compileContracts(project.sources, "contracts", { cache: project.cache }), project);
}

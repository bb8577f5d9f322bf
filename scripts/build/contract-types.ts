import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { mirrorFolder } from "../../toolkit/build/files.js";
import type { CompiledContract } from "../../toolkit/contracts/compile.js";

/** TypeChain's ethers types and `connect` factories. They hold no bytecode, so they stay light in a browser. */
export async function writeContractTypes(contracts: CompiledContract[], folder: string): Promise<void> {
  const inputs = contracts
    .filter(({ abi }) => abi.length > 0)
    .map(({ name, abi }) => ({ path: join(folder, `${name}.json`), contents: JSON.stringify(abi) }))
    .sort((a, b) => a.path.localeCompare(b.path));
  const stampPath = join(folder, "abis.sha256");
  const stamp = sha256(JSON.stringify(inputs));
  if (inputs.length === 0 || (await readFile(stampPath, "utf8").catch(() => "")) === stamp) return;

  // The target is driven directly: TypeChain's runner spends most of its time in Prettier.
  const { default: EthersTarget } = createRequire(import.meta.url)("@typechain/ethers-v6");
  const allFiles = inputs.map(({ path }) => path);
  const flags = { node16Modules: true };
  const target = new EthersTarget({ cwd: folder, inputDir: folder, outDir: folder, allFiles, flags });
  const outputs: typeof inputs = [
    ...inputs.flatMap((input) => target.transformFile(input) ?? []),
    ...target.afterRun(),
  ];
  await mirrorFolder(folder, {
    ...Object.fromEntries(outputs.map(({ path, contents }) => [path, contents])),
    [stampPath]: stamp,
  });
}

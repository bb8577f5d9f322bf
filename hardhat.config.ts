// For those who work in Hardhat: `npx hardhat run scripts/deploy.ts --network localhost`, `compile` and `console`.
import { createRequire } from "node:module";
import { TASK_COMPILE_SOLIDITY_GET_SOLC_BUILD } from "hardhat/builtin-tasks/task-names";
import { type HardhatUserConfig, subtask } from "hardhat/config";

const packages = createRequire(__filename);
const version: string = packages("solc/package.json").version;

// Hardhat would download a compiler.
subtask(TASK_COMPILE_SOLIDITY_GET_SOLC_BUILD, async () => ({
  compilerPath: packages.resolve("solc/soljson.js"),
  isSolcJs: true,
  version,
  longVersion: version,
}));

// Hardhat runs a script in a new process, with a loader that cannot read TypeScript in ES modules.
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --import tsx`;

const { CHAIN_PORT, SHEEPSKIN_RPC_URL } = process.env;

const config: HardhatUserConfig = {
  solidity: { version, settings: { evmVersion: "cancun", optimizer: { enabled: true, runs: 200 } } },
  paths: { cache: ".sheepskin/hardhat/cache", artifacts: ".sheepskin/hardhat/artifacts" },
  networks: {
    localhost: { url: `http://127.0.0.1:${CHAIN_PORT?.trim() || 8545}` },
    ...(SHEEPSKIN_RPC_URL && { remote: { url: SHEEPSKIN_RPC_URL.trim() } }),
  },
};

export default config;

// `npx hardhat run scripts/deploy.ts --network <name>`: what `sheepskin deploy` does, on one of Hardhat's networks.
// Hardhat passes a script no arguments, so they come from the environment.
import { BrowserProvider, Wallet } from "ethers";
import hre from "hardhat";
import { deployNamed } from "./cli/deploy.js";
import { fail } from "./cli/output.js";
import { loadSigner } from "./cli/signer.js";

const { name, config, provider: node } = hre.network;
const provider = new BrowserProvider(node, undefined, { cacheTimeout: -1 });
const [configuredKey] = "url" in config && Array.isArray(config.accounts) ? config.accounts : [];

try {
  await deployNamed(process.env.SHEEPSKIN_DEPLOY?.match(/[^\s,]+/g) ?? [], {
    provider,
    signer: configuredKey ? new Wallet(configuredKey, provider) : await loadSigner(provider),
    allowDevKeys: process.env.SHEEPSKIN_ALLOW_DEV_KEYS === "1",
    unrecorded: name === "hardhat",
  });
} catch (error) {
  fail(error);
}

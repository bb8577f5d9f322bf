// What is refused before a single transaction is sent.
import { dataSlice, type JsonRpcApiProvider, MaxUint256, toQuantity } from "ethers";
import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { LOCAL_ACCOUNTS, localWallet } from "../../prover/deployment/local-chain.js";
import { readVerificationKey } from "../../prover/groth16/zkey.js";
import { DeployError } from "./errors.js";

export const TESTNETS: Record<number, string> = {
  97: "BNB Smart Chain testnet",
  10200: "Gnosis Chiado",
  43113: "Avalanche Fuji",
  59141: "Linea Sepolia",
  80002: "Polygon Amoy",
  84532: "Base Sepolia",
  421614: "Arbitrum Sepolia",
  534351: "Scroll Sepolia",
  560048: "Hoodi",
  11155111: "Sepolia",
  11155420: "OP Sepolia",
};

export interface Target {
  chainId: number;
  local: boolean;
}

export function checkKey(circuit: BuiltCircuit, target: Target, allowDevKeys: boolean): void {
  // This refuses a key whose gamma equals its delta, which lets anyone forge proofs.
  readVerificationKey(circuit.zkey);
  if (circuit.keyKind !== "ceremony") checkDevelopmentKey(circuit.name, target, allowDevKeys);
}

export function checkDevelopmentKey(holder: string, { chainId, local }: Target, allowDevKeys: boolean): void {
  const testnet = TESTNETS[chainId];
  if (local || (testnet && allowDevKeys)) return;
  const way = testnet
    ? `Make a key with \`sheepskin ceremony\`, or pass --allow-dev-keys, since ${testnet} is a testnet.`
    : `Chain ${chainId} is neither the local chain nor a known testnet, so it needs a key from \`sheepskin ceremony\`.`;
  throw new DeployError(`${holder} has a development key, whose maker could forge proofs. ${way}`);
}

export function checkDeployer(address: string, { chainId, local }: Target): void {
  if (local) return;
  for (let index = 0; index < LOCAL_ACCOUNTS; index++) {
    if (localWallet(index).address === address) {
      throw new DeployError(`${address} is a test account whose key is public. It may not deploy to chain ${chainId}.`);
    }
  }
}

// Creation code that returns (block.number - 1, blockhash(block.number - 1)).
const BLOCKHASH_PROBE = "0x60014303806000524060205260406000f3";

/** Some rollups give `blockhash` a value of their own, which players could foresee or keepers could not reproduce. */
export async function checkBlockhash(provider: JsonRpcApiProvider, plan: string, { chainId }: Target): Promise<void> {
  const height = await provider.send("eth_blockNumber", []);
  // The first block has none before it, so on a new chain the probe runs in the block that is to come.
  const answer = await provider.send("eth_call", [{ data: BLOCKHASH_PROBE }, Number(height) > 0 ? height : "pending"]);
  const number = BigInt(dataSlice(answer, 0, 32));
  // Nodes differ on whether a call runs in the given block or on top of it. Any other number is another chain's.
  const recent = [BigInt(height), BigInt(height) - 1n].includes(number);
  const block = recent ? await provider.send("eth_getBlockByNumber", [toQuantity(number), false]) : undefined;
  if (block?.hash === dataSlice(answer, 32)) return;
  const fault =
    number === MaxUint256
      ? `cannot be checked until chain ${chainId} has a block. Deploy a verifier first, which makes one`
      : `on chain ${chainId} is not the block's hash`;
  throw new DeployError(`${plan} draws chance from blockhash, which ${fault}`);
}

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type JsonRpcApiProvider, keccak256 } from "ethers";
import { isLocalChain } from "../../prover/deployment/local-chain.js";
import { type DeployedContract, type DeploymentRecord, RECORD_VERSION } from "../../prover/deployment/record.js";
import { parseJson } from "../../prover/json.js";
import { DeployError } from "./errors.js";

export function recordPath(root: string, chainId: number): string {
  return join(root, "deployments", `${chainId}.json`);
}

export function emptyRecord(chainId: number): DeploymentRecord {
  return { version: RECORD_VERSION, chainId, contracts: {}, calls: {}, replaced: [] };
}

export async function readRecord(root: string, chainId: number): Promise<DeploymentRecord> {
  const path = recordPath(root, chainId);
  if (!existsSync(path)) return emptyRecord(chainId);
  const record = parseJson(await readFile(path), path) as DeploymentRecord | null;
  if (record?.version !== RECORD_VERSION) {
    throw new DeployError(`${path} has format version ${record?.version}, and this Sheepskin reads ${RECORD_VERSION}`);
  }
  if (record.chainId !== chainId) throw new DeployError(`${path} is the record of chain ${record.chainId}`);
  if (!record.contracts || !record.calls || !record.replaced) throw new DeployError(`${path} is incomplete`);
  return record;
}

/**
 * The project's record for the chain behind `provider`, held against that chain. The record of an earlier run of the
 * local chain counts as empty; on any other chain, a contract that is not there is an error.
 */
export async function loadRecord(root: string, provider: JsonRpcApiProvider): Promise<DeploymentRecord> {
  const chainId = Number(await provider.send("eth_chainId", []));
  const local = await isLocalChain(provider);
  const record = await readRecord(root, chainId);
  const isThere = async ({ address, codeHash, blockHash }: DeployedContract): Promise<boolean> =>
    keccak256(await provider.getCode(address)) === codeHash && (!local || !!(await provider.getBlock(blockHash)));
  for (const [name, contract] of Object.entries(record.contracts)) {
    if (await isThere(contract)) continue;
    if (local) return emptyRecord(chainId);
    throw new DeployError(
      `${recordPath(root, chainId)} has ${name} at ${contract.address}, but the chain does not have its code there. ` +
        "Check that the node is synced and on the right network. If the contract is really gone, delete its entry.",
    );
  }
  return record;
}

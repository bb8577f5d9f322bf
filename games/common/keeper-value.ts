import { AbiCoder, id, keccak256 } from "ethers";
import { poseidon1 } from "poseidon-lite/poseidon1";
import { poseidon2 } from "poseidon-lite/poseidon2";
import { SCALAR_MODULUS } from "../../prover/groth16/bn254.js";

export interface SeedSource {
  /** A name for what the value decides. The contract passes its keccak256 to `Seeds.derive`. */
  purpose: string;
  chainId: bigint | number;
  /** The address of the contract that derives the seed. */
  contract: string;
  id: bigint;
  /** The hash of the block that holds the request. */
  blockHash: string;
}

/** The same as `Seeds.derive`. */
export function requestSeed(source: SeedSource): bigint {
  const encoded = AbiCoder.defaultAbiCoder().encode(
    ["bytes32", "uint256", "address", "uint256", "bytes32"],
    [id(source.purpose), source.chainId, source.contract, source.id, source.blockHash],
  );
  return BigInt(keccak256(encoded)) % SCALAR_MODULUS;
}

export function secretCommitment(secret: bigint): bigint {
  return poseidon1([secret]);
}

/** The same as the `KeeperValue` template's output. */
export function keeperValue(secret: bigint, seed: bigint): bigint {
  return poseidon2([secret, seed]);
}

export interface KeeperValueInput {
  secretCommitment: bigint;
  seed: bigint;
  secret: bigint;
}

/** The input signals of the `KeeperValue` template. */
export function keeperValueInput(secret: bigint, seed: bigint): KeeperValueInput {
  return { secretCommitment: secretCommitment(secret), seed, secret };
}

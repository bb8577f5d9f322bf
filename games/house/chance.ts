import { keccak256, toBeHex } from "ethers";
import { randomScalar } from "../../prover/groth16/bn254.js";
import { type KeeperValueInput, keeperValueInput } from "../common/keeper-value.js";

export const HOUSE_CIRCUIT = "houseRandom";
/** What the House passes to `Seeds.derive`. */
export const HOUSE_PURPOSE = "sheepskin.house";

/** The number that the games read their outcomes from: the low 64 bits of the house's answer, stretched to 256. */
export function entropyOf(answer: bigint): bigint {
  return BigInt(keccak256(toBeHex(BigInt.asUintN(64, answer), 32)));
}

export function flipWins(answer: bigint): boolean {
  return entropyOf(answer) % 2n === 0n;
}

/** A valid input for the `houseRandom` circuit, with a throwaway secret. */
export function sampleHouseRandomInput(): KeeperValueInput {
  return keeperValueInput(randomScalar(), randomScalar());
}

import { InputError, RuleError } from "../../prover/errors.js";
import { formatAmount, parseAmount } from "../common/amounts.js";
import type { HouseTerms } from "./house-client.js";

/** Reads a stake, and refuses one that the house would. */
export function parseStake(text: string, terms: HouseTerms, multiple: bigint): bigint {
  const stake = parseAmount(text);
  const largest = terms.largestPayout / multiple;
  if (!terms.takingBets) throw new RuleError("The house is not taking bets just now.");
  if (stake < terms.smallestBet) throw new InputError(`The smallest bet is ${formatAmount(terms.smallestBet)}.`);
  if (stake > largest) throw new InputError(`The largest bet allowed is ${formatAmount(largest)}.`);
  return stake;
}

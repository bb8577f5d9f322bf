import { InputError } from "../../prover/errors.js";
import { entropyOf } from "./chance.js";

/** In the contract's order. */
export const ROULETTE_KINDS = ["color", "column", "dozen", "eighteen", "modulus", "number"] as const;
export type RouletteKind = (typeof ROULETTE_KINDS)[number];

/** A place on the table where a stake can go. */
export interface RouletteSpot {
  kind: RouletteKind;
  choice: number;
  /** Such as `red`, `dozen 2` or `17`. */
  name: string;
  /** The numbers on which it wins. */
  numbers: number[];
  /** What a win returns for each unit staked, the stake included. */
  multiple: bigint;
}

export interface RouletteChip {
  spot: RouletteSpot;
  stake: bigint;
}

/** The pockets, clockwise from zero. They alternate between red and black. */
export const WHEEL = [
  0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7,
  28, 12, 35, 3, 26,
];

export function pocketColor(number: number): "green" | "red" | "black" {
  if (number === 0) return "green";
  return WHEEL.indexOf(number) % 2 === 1 ? "red" : "black";
}

const NUMBERS = [...WHEEL.keys()];

function spots(kind: RouletteKind, names: string[], choiceOf: (number: number) => number): RouletteSpot[] {
  return names.map((name, choice) => {
    const numbers = NUMBERS.filter((number) => (number > 0 || kind === "number") && choiceOf(number) === choice);
    return { kind, choice, name, numbers, multiple: BigInt(36 / numbers.length) };
  });
}

export const ROULETTE_SPOTS: readonly RouletteSpot[] = [
  ...spots("color", ["black", "red"], (number) => Number(pocketColor(number) === "red")),
  ...spots("column", ["column 1", "column 2", "column 3"], (number) => (number - 1) % 3),
  ...spots("dozen", ["dozen 1", "dozen 2", "dozen 3"], (number) => Math.floor((number - 1) / 12)),
  ...spots("eighteen", ["low", "high"], (number) => Number(number > 18)),
  ...spots("modulus", ["even", "odd"], (number) => number % 2),
  ...spots("number", NUMBERS.map(String), (number) => number),
];

/** What the layout prints on some spots. */
const PRINTED = new Map([
  ["1-18", "low"],
  ["19-36", "high"],
  ["1-12", "dozen1"],
  ["13-24", "dozen2"],
  ["25-36", "dozen3"],
]);

/** Finds a spot by its name, in any case and spacing, or as a layout prints it: `1-18`, `2nd 12`. */
export function rouletteSpot(name: string | number): RouletteSpot {
  const squeeze = (text: string): string => text.toLowerCase().replace(/\s/g, "");
  const typed = squeeze(String(name))
    .replace(/^([123])(?:st|nd|rd)(?:12|dozen)$/, "dozen$1")
    .replace(/^([123])(?:st|nd|rd)column$/, "column$1");
  const spot = ROULETTE_SPOTS.find((spot) => squeeze(spot.name) === (PRINTED.get(typed) ?? typed));
  if (spot) return spot;
  throw new InputError(
    "Bet on a number from 0 to 36, red, black, even, odd, low, high, column 1 to 3 or dozen 1 to 3.",
  );
}

export function winningNumber(answer: bigint): number {
  return Number(entropyOf(answer) % BigInt(WHEEL.length));
}

/** What the chips return together, stakes included, when the ball lands on `number`. */
export function roulettePayout(chips: readonly RouletteChip[], number: number): bigint {
  return chips.reduce(
    (sum, { spot, stake }) => (spot.numbers.includes(number) ? sum + stake * spot.multiple : sum),
    0n,
  );
}

/** What one player's chips return when the house misses its answer: as much as on their best single number. */
export function bestRoulettePayout(chips: readonly RouletteChip[]): bigint {
  const payouts = NUMBERS.map((number) => roulettePayout(chips, number));
  return payouts.sort((a, b) => Number(b - a))[0] ?? 0n;
}

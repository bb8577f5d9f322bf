import { formatUnits, parseUnits } from "ethers";
import { InputError } from "../../prover/errors.js";

export interface Unit {
  symbol: string;
  decimals: number;
}

export const ETH: Unit = { symbol: "ETH", decimals: 18 };

export function formatAmount(amount: bigint, { symbol, decimals }: Unit = ETH): string {
  return `${formatUnits(amount, decimals).replace(/\.0$/, "")} ${symbol}`;
}

/** Reads `0.01`, `.5` or `2 ETH`. A comma is refused, since `1,000` is one to some people and a thousand to others. */
export function parseAmount(text: string, { symbol, decimals }: Unit = ETH): bigint {
  const [, digits = "", unit = ""] = /^([\d.,]*)\s*(.*)$/s.exec(text.trim()) ?? [];
  if (digits.includes(",")) throw new InputError("Write the amount without commas, and with a point for decimals.");
  if (!/^(\d{1,40}\.?\d*|\.\d+)$/.test(digits) || !["", symbol.toLowerCase()].includes(unit.toLowerCase())) {
    throw new InputError(`Give an amount of ${symbol}, such as 0.01.`);
  }
  if ((digits.split(".")[1] ?? "").length > decimals) {
    throw new InputError(`An amount of ${symbol} has at most ${decimals} decimals.`);
  }
  return parseUnits(digits, decimals);
}

/** `600` -> `10:00`. */
export function formatDuration(seconds: number): string {
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours > 0 ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60)}:${two(seconds)}`;
}

import { InputError } from "../../prover/errors.js";

/** A card is 4 * rank + suit, with both counted from 0 in these orders: 0 is "2c" and 51 is "As". */
export const RANKS = "23456789TJQKA";
export const SUITS = "cdhs";
export const SUIT_SIGNS: Record<string, string> = { c: "♣", d: "♦", h: "♥", s: "♠" };
export const DECK_SIZE = 52;

/** Reads "As", "td" or "10d". The error names `signal` and does not repeat the text, which may be a secret. */
export function parseCard(name: unknown, signal = "card"): number {
  const text = typeof name === "string" ? name.trim().replace(/^10/, "T") : "";
  const rank = RANKS.indexOf(text.charAt(0).toUpperCase());
  const suit = SUITS.indexOf(text.charAt(1).toLowerCase());
  if (text.length !== 2 || rank < 0 || suit < 0) {
    throw new InputError(`${signal} must be a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), such as "Td"`, {
      signal,
    });
  }
  return 4 * rank + suit;
}

export function cardName(card: number | bigint): string {
  const index = Number(card);
  if (!Number.isInteger(index) || index < 0 || index >= DECK_SIZE) {
    throw new InputError(`a card is a whole number from 0 to ${DECK_SIZE - 1}`);
  }
  return RANKS.charAt(index >> 2) + SUITS.charAt(index & 3);
}

import { InputError, RuleError } from "../../prover/errors.js";
import { type Commitment, type CommitRequest, commit, readOpening } from "../common/commitment.js";
import { DECK_SIZE, parseCard } from "./cards.js";

/** What `pokerHoleCards` outputs in place of a card that is not shown. */
export const HIDDEN_CARD = DECK_SIZE;

export interface HoleCardsRequest extends CommitRequest {
  /** Two names, such as ["As", "Td"]. Their order is part of the commitment. */
  cards: readonly string[];
  /** Which of them the proof shows. Neither, unless given. */
  show?: readonly boolean[] | undefined;
}

export interface EncodedHoleCards extends Commitment {
  /** The signals of `pokerHoleCards`. */
  input: { context: string; cards: string[]; salt: string; show: string[] };
}

/** The value under a seat's commitment. */
export function holeValue(first: number, second: number): number {
  return DECK_SIZE * first + second;
}

export function encodeHoleCards(request: HoleCardsRequest): EncodedHoleCards {
  const { context, salt } = readOpening(request);
  const { cards, show = [false, false] } = request;
  if (!Array.isArray(cards) || cards.length !== 2) {
    throw new InputError('cards must be two cards, such as ["As", "Td"]', { signal: "cards" });
  }
  if (!Array.isArray(show) || show.length !== 2 || typeof show[0] !== "boolean" || typeof show[1] !== "boolean") {
    throw new InputError("show must be two booleans, such as [true, false]", { signal: "show" });
  }
  const first = parseCard(cards[0], "cards[0]");
  const second = parseCard(cards[1], "cards[1]");
  if (first === second) throw new RuleError("the two cards are the same card", { signal: "cards" });
  return {
    input: {
      context: String(context),
      cards: [String(first), String(second)],
      salt: String(salt),
      show: show.map((shown) => (shown ? "1" : "0")),
    },
    commitment: commit(context, holeValue(first, second), salt),
    salt,
  };
}

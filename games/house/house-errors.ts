import { formatAmount } from "../common/amounts.js";
import type { ErrorSentences } from "../common/chain-errors.js";
import { BLACKJACK_MOVES } from "./blackjack-rules.js";

export const OWNER_ERRORS: ErrorSentences = {
  OwnableUnauthorizedAccount: () => "Only the owner may do that.",
};

export const HOUSE_ERRORS: ErrorSentences = {
  ...OWNER_ERRORS,
  BetTooSmall: ({ smallest }) => `The smallest bet is ${formatAmount(smallest)}.`,
  BetTooLarge: ({ largest }) => `The bankroll cannot cover that. The largest bet allowed is ${formatAmount(largest)}.`,
  BetsPaused: () => "The house takes no new bets until its owner resumes it.",
  BetsOpen: () => "That must wait until no bet is open.",
  NoSurplus: () => "The bankroll holds nothing beyond its cap and its reserves.",
  NoSecretCommitted: () => "The house's keeper has never run, so it takes no bets yet.",
  NotKeeper: () => "Only the house's keeper may do that.",
  FeeTooLow: () => "Gas rose while that was being sent, and the keeper's fee with it. Nothing was staked; try again.",
  HouseFull: () => "The house has as many open bets as it can answer. Try again in a moment.",
  WagerNotOpen: ({ id }) => `Wager ${id} is not open. It may have been settled already.`,
  AnswerPending: () => "The house has not answered yet, and still has time.",
  AnswerTooLate: () => "The time to answer has passed.",
  TableFull: () => "The table holds no more bets. Spin the wheel, or wait for the round that is spinning.",
  NoBets: () => "There are no bets on the table.",
  RoundNotOpen: ({ round }) => `Round ${round} is not the open round. Someone may have spun it already.`,
  NotYourHand: () => "That is not your hand.",
  HandOver: () => "That hand is over.",
  StaleMove: () => "The hand has moved on since you last saw it.",
  MoveNotAllowed: ({ move }) => `You cannot ${BLACKJACK_MOVES[Number(move) - 1] ?? "deal"} now.`,
  InsuranceNotOffered: () => "Insurance is offered once, against an ace, before your first move.",
};

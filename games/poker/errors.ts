import type { ErrorSentences } from "../common/chain-errors.js";
import { MAX_SEATS, type PokerPhase, phaseOf } from "./table.js";

const WAITING_FOR: Record<PokerPhase, string> = {
  idle: "No hand is being played.",
  awaitingDeal: "A hand has started, and is waiting for its deal.",
  betting: "A hand is being played, and is waiting for a player.",
  awaitingBoard: "The hand is waiting for the dealer to turn the next cards.",
  awaitingShowdown: "The hand is waiting for the showdown.",
  closed: "This table has closed. Its players can still withdraw their chips.",
};

/** The errors of the table, of the dealer, and of a standard token. */
export const POKER_ERRORS: ErrorSentences = {
  NoSuchTable: ({ tableId }) => `There is no table ${tableId}.`,
  NotAToken: ({ token }) => `There is no token at ${token}.`,
  BadSeatCount: () => `A table has 2 to ${MAX_SEATS} seats.`,
  BigBlindTooSmall: () => "The big blind must be at least two of the token's smallest unit.",
  ZeroAmount: () => "The amount must be more than zero.",
  TooManyChips: () => "A table holds less than 2^96 of the token's smallest unit.",
  BuyInTooSmall: () => "That is less than the table's buy-in, once any fee of the token is taken off.",
  TableFull: () => "Every seat at this table is taken.",
  TableClosed: () => WAITING_FOR.closed,
  NotSeated: () => "You are not sitting in at this table.",
  NotEnoughChips: () => "You do not have that many chips at this table.",
  StillInHand: () => "Chips cannot come or go while you are in a hand. Fold, or wait for it to end.",
  NotEnoughPlayers: () => "A hand needs two players who are sitting in.",
  WrongPhase: ({ phase }) => WAITING_FOR[phaseOf(phase)],
  NotDue: ({ phase }) => WAITING_FOR[phaseOf(phase)],
  NotYourTurn: ({ turn }) => `It is the turn of seat ${turn + 1n}.`,
  CannotCheck: () => "There is a bet to you: call, raise or fold.",
  NothingToCall: () => "There is no bet to call.",
  CallChanged: () => "The bet to call has changed.",
  CannotRaise: () => "You cannot raise here.",
  RaiseOutOfRange: ({ amount, minimum }) =>
    amount < minimum ? "That is less than the smallest raise." : "That is more than you have.",
  NotAccepted: () => "The dealer has not accepted this table, or is leaving it.",
  FeeTooLow: () => "The dealer's fee went up with the price of gas. Try again.",
  HandNotOver: () => "Cards can be shown only once the hand is over.",
  NotYourSeat: () => "You did not have that seat in that hand, or have left it since.",
  OtherDeal: ({ hand }) => `That is not the deal of hand ${hand}, or two later hands have been dealt since.`,
  SafeERC20FailedOperation: () => "The token refused the transfer.",
};

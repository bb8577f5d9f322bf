import type { ErrorSentences } from "../common/chain-errors.js";

export const WOLF_ERRORS: ErrorSentences = {
  BadSetup: () => "A field is at most 8x8, and holds at least two sheep and at most one a cell.",
  OtherSetup: ({ id }) => `Match ${id} is no longer on the field that you chose your wolf for.`,
  StaleContext: () => "Another of your games took this commitment's context first. Try again.",
  NotYourTurn: ({ id }) => `It is not your turn in match ${id}.`,
  WrongPhase: ({ id }) => `Match ${id} is waiting for another kind of move.`,
  WrongLink: () => "That is not the next link of your hash chain.",
  NotAlive: ({ sheep }) => `Sheep ${sheep} is not alive.`,
  MustShoot: () => "The wolf could not kill in this round, so the shepherd must shoot.",
};

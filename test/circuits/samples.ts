import { encodeHoleCards } from "../../games/poker/hole-cards.js";
import { encodeRpsCommit } from "../../games/rps/inputs.js";
import { encodeWolfKill, encodeWolfShot } from "../../games/wolf/inputs.js";

const opening = { context: 2n ** 250n + 7n, salt: 2n ** 251n + 9n };
const turn = {
  ...opening,
  wolf: 7,
  board: [
    [2, 4, 3],
    [5, 1, 7],
    [8, 9, 6],
  ],
};

/** A valid input for each circuit that a player proves. */
export const PLAYER_INPUTS = {
  rpsCommit: encodeRpsCommit({ ...opening, move: "paper" }).input,
  wolfKillSheep: encodeWolfKill({ ...turn, victim: 1 }).input,
  shepherdKillSheep: encodeWolfShot({ ...turn, target: 2 }).input,
  pokerHoleCards: encodeHoleCards({ ...opening, cards: ["As", "Td"], show: [true, false] }).input,
};

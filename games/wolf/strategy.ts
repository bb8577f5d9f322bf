import { pickRandom } from "../common/bot-loop.js";
import { type FieldSetup, unshuffledBoard } from "./field.js";
import { suspectsAfterKill } from "./history.js";
import { livingSheep } from "./rules.js";
import type { WolfMatch } from "./state.js";

/** The two choices that a match asks of a player. */
export interface WolfStrategy {
  /** One of `victims`, which is never empty here. */
  victim(match: Pick<WolfMatch, "board" | "victims" | "suspects">): number | Promise<number>;
  /** One of `targets`, or null to pass if `mayPass`. */
  target(match: Pick<WolfMatch, "targets" | "suspects" | "mayPass">): number | null | Promise<number | null>;
  /** Ask for the victim before answering the shepherd, and send both at once. That saves a transaction a round. */
  killsWithAnswer?: boolean;
}

/** In a flock this small, another round of clues costs more than a miss. */
const SMALL_FLOCK = 4;

export function randomWolf(field: FieldSetup): number {
  return pickRandom(livingSheep(unshuffledBoard(field)));
}

export const wolfBot: WolfStrategy = {
  killsWithAnswer: true,

  /** Leaves as many suspects as it can. */
  victim({ board, victims, suspects }) {
    const cover = victims.map((victim) => suspectsAfterKill(suspects, board, victim).length);
    return pickRandom(victims.filter((_, index) => cover[index] === Math.max(...cover)));
  },

  /** A miss costs a sheep, as does another round, so it shoots once the odds are even. */
  target({ targets, suspects, mayPass }) {
    const waits = mayPass && suspects.length > 2 && targets.length > SMALL_FLOCK;
    return waits ? null : pickRandom(suspects);
  },
};

import type { Duel } from "../../../games/index.js";
import { shortAmount } from "../../components/amount.js";
import { shortAddress } from "../../components/player-name.js";

/** How a game that is over ended, for its viewer. */
export function endingOf({ status, outcome, stake, winner, players }: Duel): string {
  const amount = stake > 0n ? ` ${shortAmount(stake)}` : "";
  if (outcome === "win") return `You win${amount}`;
  if (outcome === "loss") return `You lose${amount}`;
  if (winner !== undefined) return `${shortAddress(players[winner] as string)} wins${amount}`;
  return status === "drawn" ? "A draw" : status === "cancelled" ? "Cancelled" : "Both players ran out of time";
}

export function standingOf({ status, outcome, canClaim, canJoin, invited }: Duel): string {
  if (canClaim) return "Time is up";
  if (canJoin) return invited ? "You are invited" : "Open";
  if (outcome) return { win: "Won", loss: "Lost", draw: "Drawn" }[outcome];
  const words = { waiting: "Waiting", playing: "In play", won: "Over", drawn: "Drawn" };
  return { ...words, abandoned: "Abandoned", cancelled: "Cancelled" }[status];
}

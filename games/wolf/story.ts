// A match in words, for a page or a terminal.
import type { WolfRound } from "./history.js";
import type { Role } from "./state.js";

/** What has happened in a round so far, told to the player of `viewer`, if any. Later calls only add sentences. */
export function describeRound({ victim, target, wasWolf }: WolfRound, viewer?: Role): string[] {
  const acts = (role: Role, you: string, they: string): string =>
    role === viewer ? `You ${you}` : `The ${role} ${they}`;
  const sentences: string[] = [];
  if (victim) sentences.push(`${acts("wolf", "kill", "kills")} sheep ${victim}.`);
  if (victim === null) sentences.push(`${acts("wolf", "have", "has")} nobody in reach.`);
  if (target) sentences.push(`${acts("shepherd", "shoot", "shoots")} sheep ${target}.`);
  if (target === null) sentences.push(`${acts("shepherd", "pass", "passes")}.`);
  if (wasWolf) sentences.push(viewer === "wolf" ? "You are hit!" : "It was the wolf!");
  if (wasWolf === false) sentences.push("It was only a sheep.");
  return sentences;
}

// A match in words, for a page or a terminal.
import type { WolfRound } from "./history.js";

/** What has happened in a round so far. Later calls only add sentences. */
export function describeRound({ victim, target, wasWolf }: WolfRound): string[] {
  const sentences: string[] = [];
  if (victim !== undefined)
    sentences.push(victim ? `The wolf kills sheep ${victim}.` : "The wolf has nobody in reach.");
  if (target !== undefined) sentences.push(target ? `The shepherd shoots sheep ${target}.` : "The shepherd passes.");
  if (wasWolf !== undefined) sentences.push(wasWolf ? "It was the wolf!" : "It was only a sheep.");
  return sentences;
}

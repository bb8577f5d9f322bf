import type { ReactElement } from "react";
import type { WolfMatch } from "../../../games/index.js";
import { Headline } from "../../components/stage.js";
import { EndingNews, WaitingNews } from "../duel/room.js";
import { WOLF } from "./kind.js";
import { describeKill, describeShot } from "./rounds.js";

const THEIR_TURNS = {
  open: "The flock is being shuffled",
  answer: "The wolf is answering",
  kill: "The wolf is hunting",
  shoot: "The shepherd is taking aim",
};

export function WolfNews({ match }: { match: WolfMatch }): ReactElement {
  const { status, turn, canClaim, victims, targets, mayPass } = match;
  if (status === "waiting") return <WaitingNews kind={WOLF} game={match} />;
  if (!turn) return <EndingNews game={match} detail={describeResult(match)} />;
  if (canClaim) return <Headline detail="Whoever had to move forfeits the match.">The time is up</Headline>;
  const shoot = mayPass ? "Shoot a sheep, or pass" : "You must shoot a sheep";
  const now = victims.length > 0 ? "Choose your victim" : targets.length > 0 ? shoot : THEIR_TURNS[turn];
  return <Headline detail={describeLatest(match)}>{now}</Headline>;
}

function describeResult({ forfeited, scores: [first, second] }: WolfMatch): string | undefined {
  if (forfeited) return "The loser missed a deadline.";
  if (first === undefined || second === undefined) return undefined;
  if (first === second) return `Each shepherd saved ${first} sheep.`;
  return `The better shepherd saved ${Math.max(first, second)} sheep, against ${Math.min(first, second)}.`;
}

/** The last two moves, since the other side's may follow one's own at once. */
function describeLatest({ hunts }: WolfMatch): string {
  const lines = hunts.flatMap(({ rounds, score }) => {
    const moves = rounds.flatMap((round) => [describeKill(round), describeShot(round)]);
    if (score === undefined) return moves;
    return [`Game 1 ended with ${score} sheep saved, and the roles are swapped.`];
  });
  return lines.filter(Boolean).slice(-2).join(" ") || "One of these sheep is the wolf.";
}

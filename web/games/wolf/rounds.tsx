import { Text } from "@mantine/core";
import type { CSSProperties, ReactElement, ReactNode } from "react";
import { CORPSE, type Hunt, type WolfMatch, type WolfRound } from "../../../games/index.js";
import { Panel } from "../../components/panel.js";

export function describeKill({ victim }: WolfRound): string | undefined {
  if (victim === undefined) return undefined;
  return victim === null ? "The wolf had no sheep in reach." : `The wolf killed sheep ${victim}.`;
}

export function describeShot({ target, wasWolf }: WolfRound): string | undefined {
  if (target === undefined) return undefined;
  if (target === null) return "The shepherd passed.";
  if (wasWolf === undefined) return `The shepherd shot at ${target}.`;
  return `The shepherd shot ${target}, ${wasWolf ? "the wolf" : "a real sheep"}.`;
}

/** Each game's rounds so far, the latest first. */
export function Rounds({ match: { hunts } }: { match: WolfMatch }): ReactNode {
  return hunts
    .map((hunt, index) => ({ hunt, game: index + 1 }))
    .reverse()
    .map(({ hunt, game }) => <GameRounds key={game} hunt={hunt} game={game} />);
}

function GameRounds({ hunt, game }: { hunt: Hunt; game: number }): ReactNode {
  const played = hunt.rounds
    .map((round, index) => ({ round, number: index + 1 }))
    .filter(({ round }) => round.victim !== undefined);
  if (played.length === 0) return null;
  return (
    <Panel title={`Rounds of game ${game}`} late>
      <ol className="rounds">
        {played.reverse().map(({ round, number }) => (
          <li key={number}>
            <Sketch round={round} />
            <div>
              <Text size="sm" fw={600}>
                Round {number}
              </Text>
              <Text size="sm">{describeKill(round)}</Text>
              <Text size="sm">{describeShot(round)}</Text>
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

/** Where everyone stood, which is all that the shepherd has to go on. */
function Sketch({ round: { board, victim, target } }: { round: WolfRound }): ReactElement {
  const cells = board.flat().map((cell, place) => ({ cell, place }));
  return (
    <div
      className="sketch"
      role="img"
      aria-label={board.map((row) => row.join(" ")).join(", ")}
      style={{ "--columns": board[0]?.length } as CSSProperties}
    >
      {cells.map(({ cell, place }) => (
        <span key={place} data-fate={cell === victim ? "killed" : cell === target ? "shot" : undefined}>
          {cell === CORPSE ? "×" : cell || ""}
        </span>
      ))}
    </div>
  );
}

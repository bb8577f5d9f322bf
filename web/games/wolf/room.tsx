import { Button, Group, Stack } from "@mantine/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { type Hunt, livingSheep, type Seat, type WolfClient, type WolfMatch } from "../../../games/index.js";
import { ActionButton, ActionForm } from "../../components/action.js";
import { shortAmount } from "../../components/amount.js";
import { Loaded } from "../../components/loaded.js";
import { Columns, Facts, Panel } from "../../components/panel.js";
import { PlayerName } from "../../components/player-name.js";
import { Stage } from "../../components/stage.js";
import { isBot } from "../../session/bots.js";
import { useLive } from "../../session/live.js";
import { titleOf } from "../duel/kind.js";
import { BackToLobby, DuelClock, OfferActions, SecretMissing } from "../duel/room.js";
import { useEnter } from "../duel/start.js";
import { DisguisePicker, useDisguise } from "./disguise.js";
import { Field, SuspectMark } from "./field.js";
import { WOLF } from "./kind.js";
import { describeField, WolfPanels } from "./lobby.js";
import { WolfNews } from "./news.js";
import { Rounds } from "./rounds.js";

interface MatchProps {
  client: WolfClient;
  match: WolfMatch;
}

export function WolfRoom({ client, id }: { client: WolfClient; id: bigint }): ReactElement {
  const match = useLive(["wolf-match", id], () => client.game(id));
  return <Loaded query={match}>{(match) => <Room client={client} match={match} />}</Loaded>;
}

function Room({ client, match }: MatchProps): ReactElement {
  const room = { client, kind: WOLF, game: match };
  const aside = (
    <>
      <Score match={match} />
      <WolfPanels client={client} />
    </>
  );
  return (
    <Columns aside={aside}>
      {match.secretMissing && <SecretMissing kind={WOLF} />}
      <Stage>
        <WolfNews match={match} />
        {match.canJoin ? <Join client={client} match={match} /> : <Play client={client} match={match} />}
        <DuelClock {...room} label={match.myTurn ? "Your clock" : "Their clock"} />
        <OfferActions {...room} />
        {match.over && <Again client={client} match={match} />}
      </Stage>
      <Rounds match={match} />
    </Columns>
  );
}

function Join({ client, match: { id, field, stake } }: MatchProps): ReactElement {
  const disguise = useDisguise(field);
  return (
    <>
      <DisguisePicker field={field} disguise={disguise} />
      <span className="aside">Pick the sheep that your wolf will hide as, or leave it to chance.</span>
      <ActionButton action={() => client.join(id, disguise.chosen)}>
        Join{stake > 0n && ` for ${shortAmount(stake)}`}
      </ActionButton>
    </>
  );
}

/** A sheep is picked and then confirmed, as a slip of the finger could not be taken back. */
function Play({ client, match }: MatchProps): ReactElement {
  const { id, game, round, victims, targets, role, status, mayPass } = match;
  const hunt = match.hunts.at(-1) as Hunt;
  const moment = `${game} ${round}`;
  const [pick, setPick] = useState<{ moment: string; sheep: number }>();
  const chosen = pick?.moment === moment ? pick.sheep : undefined;
  const killing = victims.length > 0;
  const choices = killing ? victims : targets;
  const verb = killing ? "Kill" : "Shoot";
  const choose = (sheep: number): void => setPick({ moment, sheep });
  // Before the first kill every sheep is a suspect, and marks would say nothing.
  const suspects = hunt.rounds[0]?.victim === undefined ? [] : match.suspects;
  const last = hunt.rounds.at(-1);
  const act = async (): Promise<void> => {
    if (chosen !== undefined) await (killing ? client.kill(id, chosen) : client.shoot(id, chosen));
  };
  return (
    <ActionForm action={act} fill>
      {(submit) => (
        <Stack align="center" gap="sm">
          <Field
            board={hunt.board}
            wolf={role === "wolf" || status === "waiting" ? match.myWolf : undefined}
            wolfCell={last?.wasWolf ? last.board.flat().indexOf(last.target as number) : undefined}
            suspects={suspects}
            target={match.target}
            picking={{ label: "The field", choices, victims: killing, chosen, choose }}
          />
          {status === "playing" && (
            <>
              <Legend suspects={suspects.length > 0} victims={killing} />
              <Group gap="xs" justify="center" mih={36}>
                {choices.length > 0 && (
                  <Button {...submit()} disabled={chosen === undefined}>
                    {verb} {chosen === undefined ? "a sheep" : `sheep ${chosen}`}
                  </Button>
                )}
                {targets.length > 0 && mayPass && (
                  <ActionButton variant="default" action={() => client.shoot(id, null)}>
                    Pass
                  </ActionButton>
                )}
              </Group>
            </>
          )}
        </Stack>
      )}
    </ActionForm>
  );
}

function Legend({ suspects, victims }: { suspects: boolean; victims: boolean }): ReactElement {
  return (
    <p className="legend aside">
      {victims && (
        <span>
          <span className="victim-mark" /> in your reach
        </span>
      )}
      {suspects && (
        <span>
          <SuspectMark /> could be the wolf, by the kills so far
        </span>
      )}
    </p>
  );
}

function Again({ client, match }: MatchProps): ReactElement {
  const { id, field, stake, opponent, seat, firstWolf } = match;
  const enter = useEnter(WOLF);
  const playAgain = async (): Promise<void> => {
    const bot = isBot(opponent);
    const firstRole = seat === firstWolf ? "shepherd" : "wolf";
    await enter(await (bot ? client.create({ ...field, stake, firstRole }) : client.playAgain(id)), { bot });
  };
  return (
    <Group gap="xs" justify="center">
      {opponent && <ActionButton action={playAgain}>Play again</ActionButton>}
      <BackToLobby kind={WOLF} />
    </Group>
  );
}

function Score({ match }: { match: WolfMatch }): ReactElement {
  const { id, players, scores, wolfSeat, status, game, round, stake, field, board } = match;
  const playing = status === "playing";
  const line = (seat: Seat): ReactNode => {
    const address = players[seat];
    const name = seat === match.seat ? "You" : isBot(address) ? "Bot" : undefined;
    return (
      <li data-won={seat === match.winner}>
        <span>
          {address ? <PlayerName address={address} username={name} /> : "Empty seat"}
          {!match.over && (
            <span className="aside role">
              {playing ? "Now" : "Begins as"} the {seat === wolfSeat ? "wolf" : "shepherd"}
            </span>
          )}
        </span>
        <strong title="Sheep saved as the shepherd">{scores[seat] ?? "–"}</strong>
      </li>
    );
  };
  return (
    <Panel title={titleOf(WOLF, id)}>
      <ul className="score" aria-label="Sheep saved">
        {line(0)}
        {line(1)}
      </ul>
      <Facts
        rows={{
          Game: playing ? `${game + 1} of 2, round ${Math.max(round, 1)}` : undefined,
          Alive: playing ? livingSheep(board).length : undefined,
          Field: describeField(field),
          Stake: stake > 0n ? shortAmount(stake) : "none",
        }}
      />
    </Panel>
  );
}

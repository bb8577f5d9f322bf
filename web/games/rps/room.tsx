import { Group } from "@mantine/core";
import type { ReactElement } from "react";
import { otherSeat } from "../../../games/common/duel.js";
import type { RpsClient, RpsGame, Seat } from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { shortAmount } from "../../components/amount.js";
import { Loaded } from "../../components/loaded.js";
import { Columns } from "../../components/panel.js";
import { PlayerName } from "../../components/player-name.js";
import { Headline, Stage } from "../../components/stage.js";
import { capitalized } from "../../components/words.js";
import { isBot } from "../../session/bots.js";
import { useLive } from "../../session/live.js";
import { BackToLobby, DuelClock, EndingNews, OfferActions, SecretMissing, WaitingNews } from "../duel/room.js";
import { useEnter } from "../duel/start.js";
import { ControlPanel } from "./control-panel.js";
import { RPS } from "./kind.js";
import { MoveArt, MovePicker, useMoveChoice } from "./moves.js";

export function RpsRoom({ client, id }: { client: RpsClient; id: bigint }): ReactElement {
  const game = useLive(["rps-game", id], () => client.game(id));
  return <Loaded query={game}>{(game) => <Room client={client} game={game} />}</Loaded>;
}

function Room({ client, game }: { client: RpsClient; game: RpsGame }): ReactElement {
  const { id, stake, over, opponent, canJoin } = game;
  const choice = useMoveChoice();
  const next = useMoveChoice();
  const enter = useEnter(RPS);
  const room = { client, kind: RPS, game };
  const [left, right]: [Seat, Seat] = game.seat === 1 || canJoin ? [1, 0] : [0, 1];
  const playAgain = async (): Promise<void> => {
    const [move, bot] = [next.read(), isBot(opponent)];
    await enter(await (bot ? client.create({ move, stake }) : client.playAgain(id, move)), { bot });
  };
  return (
    <Columns
      aside={<ControlPanel client={client} id={id} bet={shortAmount(stake)} choice={game.myMove ?? choice.move} />}
    >
      {game.secretMissing && <SecretMissing kind={RPS} />}
      <Stage>
        <div className="face-off">
          <Side game={game} seat={left} />
          <span aria-hidden>vs</span>
          <Side game={game} seat={right} />
        </div>
        <News game={game} />
        <DuelClock {...room} label="To reveal" />
        <OfferActions {...room} />
        {canJoin && (
          <>
            <MovePicker choice={choice} small />
            <ActionButton action={() => client.join(id, choice.read())}>Join for {shortAmount(stake)}</ActionButton>
          </>
        )}
        {over && opponent && <MovePicker choice={next} small />}
        {over && (
          <Group gap="xs" justify="center">
            {opponent && <ActionButton action={playAgain}>Play again</ActionButton>}
            <BackToLobby kind={RPS} />
          </Group>
        )}
      </Stage>
    </Columns>
  );
}

function Side({ game, seat }: { game: RpsGame; seat: Seat }): ReactElement {
  const [address, revealed, own] = [game.players[seat], game.moves[seat], seat === game.seat];
  const move = revealed ?? (own ? game.myMove : undefined);
  const state = revealed ?? (move ? `${move}, sealed` : "sealed");
  return (
    <section aria-label={own ? "You" : `Player ${seat + 1}`} data-won={seat === game.winner} data-empty={!address}>
      <div className="disc">{address ? <MoveArt move={move} /> : "?"}</div>
      <strong>{address ? capitalized(state) : "Empty seat"}</strong>
      {address && <PlayerName address={address} username={own ? "You" : game.usernames[seat]} />}
    </section>
  );
}

function News({ game }: { game: RpsGame }): ReactElement {
  const { status, over, moves, winner, forfeited, canClaim, mustReveal, seat } = game;
  if (status === "waiting") return <WaitingNews kind={RPS} game={game} />;
  if (over) {
    const beats =
      winner === undefined ? undefined : `${capitalized(moves[winner] ?? "")} beats ${moves[otherSeat(winner)]}.`;
    return <EndingNews game={game} detail={forfeited ? "The loser did not reveal in time." : beats} />;
  }
  if (canClaim) return <Headline detail="Whoever has not revealed loses. Anyone may end it.">The time is up</Headline>;
  if (mustReveal) return <Headline detail="Both moves are locked in.">Revealing your move</Headline>;
  return (
    <Headline detail="Whoever has not revealed when the time is up loses.">
      Waiting for {seat === undefined ? "the players" : "your opponent"} to reveal
    </Headline>
  );
}

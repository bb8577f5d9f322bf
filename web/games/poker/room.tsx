import { Alert, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { describePokerEvent, type PokerClient, type PokerEvent, type PokerTableState } from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { Deadline } from "../../components/deadline.js";
import { Loaded } from "../../components/loaded.js";
import { Columns, Panel } from "../../components/panel.js";
import { Headline, Stage } from "../../components/stage.js";
import { messageOf } from "../../components/toasts.js";
import { useLive } from "../../session/live.js";
import { Betting } from "./betting.js";
import { DealerCredit } from "./dealer-credit.js";
import { BuyIn, SeatPanel } from "./seat-panel.js";
import { printedCard, seatName, TableView } from "./table-view.js";

export interface TableProps {
  client: PokerClient;
  table: PokerTableState;
}

export function PokerRoom({ client, id }: { client: PokerClient; id: bigint }): ReactElement {
  const room = useLive(["poker-table", id], async () => {
    const table = await client.table(id);
    return { table, history: table.hand > 0 ? await client.history(table) : [] };
  });
  return <Loaded query={room}>{(room) => <Room client={client} {...room} />}</Loaded>;
}

function Room({ client, table, history }: TableProps & { history: PokerEvent[] }): ReactElement {
  const dealt = table.phase !== "awaitingDeal" && table.me !== undefined && table.me.status !== "out";
  // Once a hand, since a wallet asks its owner for each signature.
  const hole = useQuery({
    queryKey: ["hole-cards", client.player, String(table.id), table.hand],
    queryFn: async () => (await client.holeCards(table)) ?? null,
    enabled: dealt,
    staleTime: Number.POSITIVE_INFINITY,
    refetchOnWindowFocus: false,
  });
  const describe = (event: PokerEvent): string => describePokerEvent(event, table.token, seatName, printedCard);
  const aside = (
    <>
      <SeatPanel client={client} table={table} />
      {history.length > 0 && (
        <Panel title={`Hand ${table.hand}, latest first`}>
          <ol className="log">
            {history
              .map((event, order) => ({ order, line: describe(event) }))
              .reverse()
              .map(({ order, line }) => (
                <li key={order}>{line}</li>
              ))}
          </ol>
        </Panel>
      )}
      <DealerCredit client={client} />
    </>
  );
  return (
    <Columns aside={aside}>
      <Stage>
        <TableView table={table} history={history} holeCards={hole.data ?? undefined} />
        <TableNews table={table} history={history} describe={describe} />
        {hole.error && (
          <Alert color="red" title="You have not got your cards">
            <Group>
              {messageOf(hole.error)}
              <ActionButton size="xs" action={() => hole.refetch()}>
                Ask again
              </ActionButton>
            </Group>
          </Alert>
        )}
        {table.options && <Betting key={history.length} client={client} table={table} options={table.options} />}
        <Clock client={client} table={table} />
        {table.canStart && (
          <ActionButton size="md" action={() => client.startHand(table.id)}>
            Deal {table.hand > 0 ? "the next" : "a"} hand
          </ActionButton>
        )}
        {!table.me && table.phase !== "closed" && table.seats.includes(undefined) && (
          <BuyIn client={client} table={table} />
        )}
        {hole.data && !table.running && <ShowCards client={client} table={table} history={history} cards={hole.data} />}
      </Stage>
    </Columns>
  );
}

interface NewsProps {
  table: PokerTableState;
  history: PokerEvent[];
  describe(event: PokerEvent): string;
}

function TableNews({ table, history, describe }: NewsProps): ReactElement {
  const { phase, running, turn, me, options, dealer, seats } = table;
  const last = history.at(-1);
  if (phase === "closed") return <Headline detail="Take your chips with you.">This table is closed</Headline>;
  if (running) {
    const now = options ? "Your turn" : turn === undefined ? "The dealer is dealing" : `${seatName(turn)} to act`;
    return <Headline detail={last && describe(last)}>{now}</Headline>;
  }
  const pots = history.filter((event) => event.type === "pot");
  if (me && me.status !== "out" && pots.length > 0 && table.canStart) {
    const won = pots.some(({ winners }) => winners.includes(me.seat));
    return (
      <Headline tone={won ? "win" : undefined} detail={pots.map(describe).join(". ")}>
        {won ? "You take a pot" : `Hand ${table.hand} is over`}
      </Headline>
    );
  }
  const detail = pots.map(describe).join(". ");
  if (!me)
    return <Headline detail={detail}>{seats.includes(undefined) ? "Take a seat" : "This table is full"}</Headline>;
  if (me.sittingOut)
    return <Headline detail={detail}>{me.stack > 0n ? "You are sitting out" : "You are out of chips"}</Headline>;
  if (table.canStart) return <Headline detail="Whoever deals the hand pays the dealer’s gas.">Ready to play</Headline>;
  const alone = seats.filter((seat) => seat && !seat.sittingOut).length < 2;
  if (alone) return <Headline detail={detail}>Waiting for another player</Headline>;
  return (
    <Headline detail={detail}>
      {dealer === "closing" ? "The dealer is leaving" : "Waiting for the dealer to accept the table"}
    </Headline>
  );
}

function Clock({ client, table: { id, clock, turn, me } }: TableProps): ReactNode {
  if (!clock) return null;
  const label = turn === undefined ? "The dealer" : turn === me?.seat ? "Your clock" : seatName(turn);
  const claim = {
    label: turn === undefined ? "Void the hand and claim the bond" : "Call time",
    action: () => client.enforceDeadline(id),
  };
  return <Deadline label={label} deadline={clock.deadline} claim={claim} />;
}

function ShowCards({
  client,
  table,
  history,
  cards,
}: TableProps & { history: PokerEvent[]; cards: string[] }): ReactNode {
  const seen = history.some(
    (event) => (event.type === "showdown" || event.type === "shown") && event.seat === table.me?.seat,
  );
  const [first, second] = cards.map(printedCard);
  const button = (label: string, show: [boolean, boolean]): ReactElement => (
    <ActionButton size="xs" variant="default" action={() => client.showCards(table, show)}>
      Show {label}
    </ActionButton>
  );
  return (
    !seen && (
      <Group gap="xs" justify="center">
        {button(`only ${first}`, [true, false])}
        {button(`only ${second}`, [false, true])}
        {button("both", [true, true])}
      </Group>
    )
  );
}

import { Button, Group, NativeSelect, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { type ReactElement, useState } from "react";
import { useLocation } from "wouter";
import { formatAmount, type PokerClient, type PokerTableState, parseAmount } from "../../../games/index.js";
import { MAX_SEATS } from "../../../games/poker/table.js";
import { ActionButton, ActionForm } from "../../components/action.js";
import { LinkList, type LinkRow } from "../../components/link-list.js";
import { Loaded } from "../../components/loaded.js";
import { Columns, Panel } from "../../components/panel.js";
import { Headline, Stage } from "../../components/stage.js";
import { useLive } from "../../session/live.js";
import { DealerCredit } from "./dealer-credit.js";

const PAGE_SIZE = 10;
const SEAT_COUNTS = Array.from({ length: MAX_SEATS - 1 }, (_, index) => String(index + 2));

export function PokerLobby({ client }: { client: PokerClient }): ReactElement {
  const [before, setBefore] = useState<bigint>();
  const tables = useLive(["poker-tables", before], () => client.tables({ before, limit: PAGE_SIZE }), { keep: true });
  const { data: mine = [] } = useLive(["my-poker-tables"], () => client.myTables());
  const oldest = tables.data?.at(-1)?.id ?? 1n;
  const [, navigate] = useLocation();
  const freeTable = tables.data?.findLast(
    ({ token, seats, phase }) =>
      token.address === client.playChips && phase !== "closed" && seats.some(Boolean) && seats.includes(undefined),
  );
  const sitDown = async ({ id, buyIn }: PokerTableState): Promise<void> => {
    await client.buyIn(id, buyIn);
    navigate(`/poker/${id}`);
  };
  const aside = (
    <>
      <DealerCredit client={client} />
      <Panel title="Whom you trust">
        <Text size="sm">
          The dealer cannot stack the deck, since it proves the shuffle. It does see the cards, and it can withhold them
          or give up its bond to cancel a hand.
        </Text>
      </Panel>
    </>
  );
  return (
    <Columns aside={aside}>
      {freeTable && mine.length === 0 && (
        <Stage>
          <Headline detail={`Table ${freeTable.id} has a seat for you, and its chips are free.`}>
            Sit down and play
          </Headline>
          <ActionButton size="md" action={() => sitDown(freeTable)}>
            Buy in for {formatAmount(freeTable.buyIn, freeTable.token)}
          </ActionButton>
        </Stage>
      )}
      {mine.length > 0 && (
        <Panel title="Your tables">
          <LinkList rows={mine.map(toRow)} />
        </Panel>
      )}
      <Panel title="Tables">
        <Loaded query={tables}>
          {(tables) => <LinkList rows={tables.map(toRow)} empty="No tables yet. Open the first." />}
        </Loaded>
        {(before !== undefined || oldest > 1n) && (
          <Group gap="xs">
            <Button size="xs" variant="default" disabled={before === undefined} onClick={() => setBefore(undefined)}>
              Newest
            </Button>
            <Button size="xs" variant="default" disabled={oldest === 1n} onClick={() => setBefore(oldest)}>
              Older
            </Button>
          </Group>
        )}
      </Panel>
      <NewTable client={client} />
    </Columns>
  );
}

function toRow({ id, token, bigBlind, buyIn, seats, phase }: PokerTableState): LinkRow {
  return {
    href: `/poker/${id}`,
    title: `Table ${id}`,
    detail: `Big blind ${formatAmount(bigBlind, token)}, buy-in from ${formatAmount(buyIn, token)}`,
    badge: phase === "closed" ? "Closed" : `${seats.filter(Boolean).length} of ${seats.length} seated`,
  };
}

function NewTable({ client }: { client: PokerClient }): ReactElement {
  const [, navigate] = useLocation();
  const [form, setForm] = useState({ token: client.playChips ?? "", bigBlind: "2", buyIn: "200", seats: "6" });
  const field = (name: keyof typeof form): object => ({
    value: form[name],
    onChange: (event: { currentTarget: { value: string } }) => setForm({ ...form, [name]: event.currentTarget.value }),
  });
  const create = async (): Promise<void> => {
    const token = await client.token(form.token.trim());
    const [bigBlind, buyIn] = [parseAmount(form.bigBlind, token), parseAmount(form.buyIn, token)];
    navigate(
      `/poker/${await client.createTable({ token: token.address, bigBlind, buyIn, seats: Number(form.seats) })}`,
    );
  };
  return (
    <Panel title="Open a table">
      <ActionForm action={create}>
        {(submit) => (
          <Stack gap="sm">
            <TextInput
              label="Token"
              description={`Any ERC-20. Amounts are in its units.${client.playChips ? " This one is free play chips." : ""}`}
              placeholder="0x…"
              spellCheck={false}
              {...field("token")}
            />
            <SimpleGrid cols={3} spacing="xs">
              <TextInput label="Big blind" inputMode="decimal" {...field("bigBlind")} />
              <TextInput label="Buy-in from" inputMode="decimal" {...field("buyIn")} />
              <NativeSelect label="Seats" data={SEAT_COUNTS} {...field("seats")} />
            </SimpleGrid>
            <Group>
              <Button {...submit()}>Open table</Button>
            </Group>
          </Stack>
        )}
      </ActionForm>
    </Panel>
  );
}

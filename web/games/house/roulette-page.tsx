import { Button, Group, Text } from "@mantine/core";
import { type ReactElement, useRef, useState } from "react";
import {
  MISSED_ANSWER,
  parseStake,
  pocketColor,
  type RouletteBet,
  type RouletteChip,
  RouletteClient,
  type RouletteSpot,
  type RouletteTable,
  rouletteSpot,
  type SpinState,
  spinPayout,
} from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { Amount, AmountInput, shortAmount, useAmountField } from "../../components/amount.js";
import { Loaded } from "../../components/loaded.js";
import { Columns, Facts, Panel } from "../../components/panel.js";
import { Headline, Stage } from "../../components/stage.js";
import { toastError } from "../../components/toasts.js";
import { useClient } from "../../session/account.js";
import { useLive } from "../../session/live.js";
import { RouletteLayout, totalStake } from "./roulette-layout.js";
import { RouletteWheel } from "./roulette-wheel.js";
import { HousePanels, Payout, useHouseTerms, WagerClock } from "./wager.js";

const NUMBERS_SHOWN = 14;

interface Wheel {
  table: RouletteTable;
  /** The round before the open one, if it was spun lately. */
  last: { spin: SpinState; bets: RouletteBet[] } | undefined;
}

async function readWheel(client: RouletteClient): Promise<Wheel> {
  const table = await client.table();
  const round = table.round - 1n;
  const id = table.spinning?.wager.id ?? (round < 0n ? undefined : await client.spinOfRound(round));
  if (id === undefined) return { table, last: undefined };
  const [spin, bets] = await Promise.all([client.state(id), table.spinning?.bets ?? client.betsOfRound(round)]);
  return { table, last: { spin, bets } };
}

export function RoulettePage(): ReactElement {
  const client = useClient(RouletteClient);
  const wheel = useLive(["roulette"], () => readWheel(client));
  const aside = (
    <>
      {wheel.data && <Round client={client} table={wheel.data.table} />}
      <HousePanels
        client={client}
        limits={({ largestPayout }) => ({
          "Largest on a colour": <Amount value={largestPayout / rouletteSpot("red").multiple} />,
          "Largest on a number": <Amount value={largestPayout / rouletteSpot(0).multiple} />,
        })}
      />
    </>
  );
  return (
    <Columns aside={aside}>
      <Loaded query={wheel}>{(wheel) => <Table client={client} {...wheel} />}</Loaded>
    </Columns>
  );
}

function Table({ client, table, last }: Wheel & { client: RouletteClient }): ReactElement {
  const terms = useHouseTerms(client).data;
  const chip = useAmountField("0.01");
  const [draft, setDraft] = useState<RouletteChip[]>([]);
  const wheel = useRef<HTMLDivElement>(null);
  const own = (bets: RouletteBet[]): RouletteBet[] => bets.filter(({ player }) => player === client.player);
  const spinning = last?.spin.status === "awaiting-answer";

  // Each chip prepays for its own settling, so those on one spot become one.
  const addChip = (spot: RouletteSpot): void => {
    try {
      if (!terms) return;
      const stake =
        totalStake(draft.filter((each) => each.spot === spot)) + parseStake(chip.text, terms, spot.multiple);
      setDraft([...draft.filter((each) => each.spot !== spot), { spot, stake }]);
    } catch (error) {
      toastError(error);
    }
  };
  const placeDraft = async (): Promise<bigint> => {
    const round = draft.length > 0 ? await client.bet(draft) : table.round;
    setDraft((current) => current.filter((each) => !draft.includes(each)));
    return round;
  };
  const spin = async (): Promise<void> => {
    // On a phone, the layout is long enough to have pushed the wheel off the screen.
    wheel.current?.scrollIntoView({ block: "nearest" });
    await client.spin(await placeDraft());
  };

  return (
    <>
      <Stage felt>
        <div className="wheel-and-news" key={last?.spin.id} ref={wheel}>
          <RouletteWheel number={last?.spin.number} spinning={spinning} />
          <div className="news" data-landed={last?.spin.number !== undefined}>
            <SpinNews spin={last?.spin} chips={own(last?.bets ?? [])} />
            <div className="clock-place">{last && <WagerClock client={client} wager={last.spin} />}</div>
            <RecentNumbers client={client} />
          </div>
        </div>
        <RouletteLayout placed={own(table.bets)} draft={draft} onPick={addChip} />
      </Stage>
      <Group align="start" justify="space-between">
        <AmountInput field={chip} label="Chip" w={150} />
        <Group gap="xs" mt={{ xs: 25 }} w={{ base: "100%", xs: "auto" }} grow preventGrowOverflow={false}>
          <Button variant="default" disabled={draft.length === 0} onClick={() => setDraft([])}>
            Clear
          </Button>
          <ActionButton variant="default" disabled={draft.length === 0} action={placeDraft}>
            Bet and wait
          </ActionButton>
          <ActionButton disabled={spinning || draft.length + table.bets.length === 0} action={spin}>
            {draft.length > 0 ? `Bet ${shortAmount(totalStake(draft))} and spin` : "Spin"}
          </ActionButton>
        </Group>
      </Group>
    </>
  );
}

function SpinNews({ spin, chips }: { spin: SpinState | undefined; chips: RouletteChip[] }): ReactElement {
  const invitation = <Headline detail="Pick spots on the layout, and spin.">Place your bets</Headline>;
  if (!spin) return invitation;
  const { round, number } = spin;
  const payout = spinPayout(spin, chips);
  if (payout === undefined) return <Headline detail="The house is proving its answer.">The wheel is spinning</Headline>;
  if (chips.length === 0) return invitation;
  const detail = number === undefined ? MISSED_ANSWER : `Round ${round} landed on ${number}, ${pocketColor(number)}.`;
  return <Payout staked={totalStake(chips)} payout={payout} detail={detail} />;
}

function RecentNumbers({ client }: { client: RouletteClient }): ReactElement {
  const { data = [] } = useLive(["roulette-numbers"], () => client.recentNumbers());
  return (
    <ol className="recent" aria-label="Recent numbers, newest first">
      {data
        .slice(-NUMBERS_SHOWN)
        .reverse()
        .map(({ round, number }) => (
          <li key={round} data-color={pocketColor(number)}>
            {number}
          </li>
        ))}
    </ol>
  );
}

function Round({ client, table }: { client: RouletteClient; table: RouletteTable }): ReactElement {
  const own = table.bets.filter(({ player }) => player === client.player);
  return (
    <Panel title={`Round ${table.round}`}>
      <Facts
        rows={{
          "Your bets": <Amount value={totalStake(own)} />,
          "Everyone’s bets": <Amount value={totalStake(table.bets)} />,
        }}
      />
      <Text size="xs" c="dimmed">
        Anyone may spin, which closes the round. A win returns 36× on a number, 3× on a dozen or a column, and 2× on the
        rest.
      </Text>
    </Panel>
  );
}

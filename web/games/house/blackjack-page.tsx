import { Group, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { useLocation } from "wouter";
import {
  BLACKJACK_ENDINGS,
  BLACKJACK_MOVES,
  BLACKJACK_MULTIPLE,
  type BlackjackCard,
  BlackjackClient,
  type BlackjackState,
  handTotal,
  insurancePrice,
} from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { Amount, shortAmount } from "../../components/amount.js";
import { Problem } from "../../components/loaded.js";
import { Columns, Panel } from "../../components/panel.js";
import { CardRow } from "../../components/playing-card.js";
import { Headline, Stage } from "../../components/stage.js";
import { useClient } from "../../session/account.js";
import { HousePanels, Payout, StakeForm, useOwnWager, WagerClock } from "./wager.js";

const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" } as const;

export function BlackjackPage({ id }: { id: bigint | undefined }): ReactElement {
  const client = useClient(BlackjackClient);
  const [, navigate] = useLocation();
  const { state, error } = useOwnWager(client, "blackjack", id);
  const hand = state?.hand;
  const split = hand !== undefined && hand.hands.length > 1;
  const inPlay = state && !state.result;
  const aside = (
    <>
      <HousePanels
        client={client}
        limits={({ largestPayout }) => ({ "Largest bet": <Amount value={largestPayout / BLACKJACK_MULTIPLE} /> })}
      />
      <Panel title="Table rules">
        <Text size="sm">
          The dealer stands on 17. Double on 9, 10 or 11, and insure at 2:1. Split equal ranks once, but not aces: a
          bust on either hand loses both, and either hand beating the dealer wins both.
        </Text>
      </Panel>
    </>
  );
  return (
    <Columns aside={aside}>
      {error && !state && <Problem error={error} />}
      <Stage felt>
        <Hand name="Dealer" cards={hand?.dealer} />
        <HandNews state={state} />
        <Group justify="center" gap="xl">
          <Hand
            name={split ? "Hand 1" : "You"}
            cards={hand?.hands[0]}
            active={split && !hand.over && hand.active === 0}
          />
          {split && <Hand name="Hand 2" cards={hand.hands[1]} active={!hand.over && hand.active === 1} />}
        </Group>
        <div className="clock-place">{state && <WagerClock client={client} wager={state} />}</div>
      </Stage>
      {inPlay && <Moves client={client} state={state} />}
      <div hidden={Boolean(inPlay)}>
        <StakeForm
          client={client}
          multiple={BLACKJACK_MULTIPLE}
          label="Deal"
          waiting={(id !== undefined && !state && !error) || state?.status === "missed"}
          bet={async (stake) => navigate(`/blackjack/${await client.deal(stake)}`, { replace: true })}
        />
      </div>
    </Columns>
  );
}

function Hand({ name, cards = [], active }: { name: string; cards?: BlackjackCard[]; active?: boolean }): ReactElement {
  const { total, soft } = handTotal(cards);
  return (
    <section className="blackjack-hand" aria-label={name} data-active={active}>
      <CardRow faces={cards.map(({ rank, suit }) => ({ rank, suit: SUITS[suit] }))} places={2} />
      <p>
        {name}
        {cards.length > 0 && `: ${soft && total < 21 ? "soft " : ""}${total}`}
        {active && " (in play)"}
      </p>
    </section>
  );
}

function HandNews({ state }: { state: BlackjackState | undefined }): ReactElement {
  if (!state) return <Headline detail="Choose a stake, and deal.">Place your bet</Headline>;
  const { result, staked, hand, legalMoves } = state;
  if (result) return <Payout staked={staked} payout={result.payout} detail={BLACKJACK_ENDINGS[result.outcome]} />;
  const detail = `You have ${shortAmount(staked)} on this hand${hand?.insured ? ", with insurance" : ""}.`;
  return <Headline detail={detail}>{legalMoves.length > 0 ? "Your move" : "The house is drawing"}</Headline>;
}

function Moves({ client, state }: { client: BlackjackClient; state: BlackjackState }): ReactElement {
  return (
    <Group justify="center" gap="xs">
      {BLACKJACK_MOVES.map((move) => (
        <ActionButton
          key={move}
          size="md"
          px={{ base: "sm", xs: "lg" }}
          tt="capitalize"
          disabled={!state.legalMoves.includes(move)}
          action={() => client.play(state, move)}
        >
          {move}
        </ActionButton>
      ))}
      {state.mayInsure && (
        <ActionButton size="md" variant="default" action={() => client.insure(state)}>
          Insure for {shortAmount(insurancePrice(state.stake))}
        </ActionButton>
      )}
    </Group>
  );
}

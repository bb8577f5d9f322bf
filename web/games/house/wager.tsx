// What the three games of chance share.
import { Alert, Button, Group } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useEffect } from "react";
import { useLocation } from "wouter";
import { type HouseClient, type HouseTerms, parseStake, RouletteClient, type Wager } from "../../../games/index.js";
import { ActionButton, ActionForm } from "../../components/action.js";
import { Amount, AmountInput, shortAmount, useAmountField } from "../../components/amount.js";
import { Credit } from "../../components/credit.js";
import { Deadline } from "../../components/deadline.js";
import { Loaded } from "../../components/loaded.js";
import { Facts, Panel } from "../../components/panel.js";
import { Headline } from "../../components/stage.js";
import { useLive } from "../../session/live.js";

/** The wager that the address names, if it is the player's. Otherwise it opens their unfinished one, to resume it. */
export function useOwnWager<State extends Wager>(
  client: HouseClient & { state(id: bigint): Promise<State> },
  game: "doubler" | "blackjack",
  id: bigint | undefined,
): { state: State | undefined; error: Error | null } {
  const [, navigate] = useLocation();
  const { data, error } = useLive([game, id], async () => (id === undefined ? null : client.state(id)));
  const state = data?.player === client.player ? data : undefined;
  const foreign = Boolean(data && !state);
  const unfinished = useLive(["unfinished", game], () => client.unfinished(game));
  const open = unfinished.isFetchedAfterMount ? unfinished.data?.[0] : undefined;
  useEffect(() => {
    if (foreign) navigate(`/${game}`, { replace: true });
    else if (id === undefined && open !== undefined) navigate(`/${game}/${open}`, { replace: true });
  }, [game, id, foreign, open, navigate]);
  return { state, error };
}

export function useHouseTerms(client: HouseClient): UseQueryResult<HouseTerms> {
  // The wheel has its own limit.
  return useLive(["house-terms", client instanceof RouletteClient], () => client.terms());
}

export interface StakeFormProps {
  client: HouseClient;
  multiple: bigint;
  label: string;
  /** Another wager is still open. The form stays mounted, to keep its stake and the focus. */
  waiting: boolean;
  bet(stake: bigint): Promise<void>;
}

export function StakeForm({ client, multiple, label, waiting, bet }: StakeFormProps): ReactElement {
  const stake = useAmountField("0.01");
  const place = async (): Promise<void> => {
    if (!waiting) await bet(parseStake(stake.text, await client.terms(), multiple));
  };
  return (
    <ActionForm action={place}>
      {(submit) => (
        <Group align="start" justify="center" wrap="nowrap">
          <AmountInput field={stake} label="Stake" size="md" w={190} />
          <Button
            {...submit()}
            size="md"
            mt={25}
            miw={110}
            {...(waiting && { "data-disabled": true, "aria-disabled": true })}
          >
            {label}
          </Button>
        </Group>
      )}
    </ActionForm>
  );
}

/** The house's clock or the player's, and then the button that settles if the keeper has not. */
export function WagerClock({ client, wager }: { client: HouseClient; wager: Wager }): ReactNode {
  const { id, status, deadline } = wager;
  if (deadline !== undefined) {
    return <Deadline label={status === "awaiting-player" ? "Your turn" : "The house’s answer"} deadline={deadline} />;
  }
  if (status === "settled") return null;
  return (
    <ActionButton size="xs" variant="default" action={() => client.claim(id)}>
      {status === "missed" ? "Claim the payout" : "Settle now"}
    </ActionButton>
  );
}

export function Payout({ staked, payout, detail }: { staked: bigint; payout: bigint; detail: string }): ReactElement {
  if (payout === staked) return <Headline detail={detail}>You break even</Headline>;
  const won = payout > staked;
  return (
    <Headline tone={won ? "win" : "loss"} detail={detail}>
      You {won ? "win" : "lose"} {shortAmount(won ? payout - staked : staked - payout)}
    </Headline>
  );
}

export interface HousePanelsProps {
  client: HouseClient;
  limits(terms: HouseTerms): Record<string, ReactNode>;
}

export function HousePanels({ client, limits }: HousePanelsProps): ReactElement {
  const terms = useHouseTerms(client);
  return (
    <>
      <Credit client={client} note="Winnings and unused gas, from all three games of chance." />
      <Panel title="The house">
        <Loaded query={terms}>
          {(terms) => (
            <>
              {!terms.takingBets && <Alert color="orange">The house is not taking bets just now.</Alert>}
              <Facts
                rows={{
                  Bankroll: <Amount value={terms.bankroll} />,
                  "Smallest bet": <Amount value={terms.smallestBet} />,
                  ...limits(terms),
                  "Prepaid for its gas": <Amount value={terms.fees.wager} />,
                }}
              />
            </>
          )}
        </Loaded>
      </Panel>
    </>
  );
}

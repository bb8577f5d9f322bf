import { Button, Group } from "@mantine/core";
import type { ReactElement } from "react";
import { formatAmount } from "../../../games/index.js";
import { ActionButton, ActionForm } from "../../components/action.js";
import { Amount, AmountInput, bareAmount, useAmountField } from "../../components/amount.js";
import { AddBot, CopyInvitation } from "../../components/invitation.js";
import { Facts, Panel } from "../../components/panel.js";
import { PlayerName } from "../../components/player-name.js";
import { toast } from "../../components/toasts.js";
import { useLive } from "../../session/live.js";
import type { TableProps } from "./room.js";

export function SeatPanel({ client, table }: TableProps): ReactElement {
  const { id, token, me, withdrawable, phase, dealer, running } = table;
  const held = useLive(["token-balance", token.address], () => client.balanceOf(token.address)).data;
  const open = phase !== "closed";
  const leave = async (): Promise<void> => {
    const taken = await client.leave(id);
    toast(
      taken === undefined
        ? "You will sit out the next hand. Leave again once you have folded or this one is over."
        : `You left with ${formatAmount(taken, token)}.`,
    );
  };
  return (
    <Panel title={`Table ${id}`}>
      <Facts
        rows={{
          "Big blind": <Amount value={table.bigBlind} unit={token} />,
          "Buy-in from": <Amount value={table.buyIn} unit={token} />,
          Token: <PlayerName address={token.address} username={token.symbol} />,
          "Dealer’s bond": dealer === "none" ? "no dealer yet" : <Amount value={table.bond} />,
          "In your account": held === undefined ? "…" : <Amount value={held} unit={token} />,
        }}
      />
      {me && open && !running && <BuyIn client={client} table={table} />}
      <Group gap="xs" grow preventGrowOverflow={false}>
        {me && open && (
          <ActionButton variant="default" action={() => (me.sittingOut ? client.sitIn(id) : client.sitOut(id))}>
            Sit {me.sittingOut ? "in" : "out"}
          </ActionButton>
        )}
        {(me || withdrawable > 0n) && (
          <ActionButton variant="default" action={leave}>
            Cash out
          </ActionButton>
        )}
        {me && open && dealer === "none" && !me.sittingOut && table.hand > 0 && (
          <ActionButton variant="default" action={() => client.sitIn(id)}>
            Call the dealer back
          </ActionButton>
        )}
        {open && table.seats.includes(undefined) && (
          <>
            <CopyInvitation />
            <AddBot game="poker" id={id} />
          </>
        )}
      </Group>
    </Panel>
  );
}

export function BuyIn({ client, table: { id, token, buyIn, me } }: TableProps): ReactElement {
  const amount = useAmountField(bareAmount(buyIn, token), token);
  return (
    <ActionForm action={() => client.buyIn(id, amount.read())}>
      {(submit) => (
        <Group gap="xs" align="start" wrap="nowrap">
          <AmountInput field={amount} aria-label="Chips to bring" maw={170} />
          <Button {...submit()} flex="none" variant={me ? "default" : "filled"}>
            {me ? "Add chips" : "Buy in"}
          </Button>
        </Group>
      )}
    </ActionForm>
  );
}

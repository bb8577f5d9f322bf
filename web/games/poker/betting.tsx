import { Button, Group, Stack } from "@mantine/core";
import type { ReactElement } from "react";
import { formatAmount, type PokerAction, type PokerOptions } from "../../../games/index.js";
import { ActionButton, ActionForm } from "../../components/action.js";
import { AmountInput, bareAmount, useAmountField } from "../../components/amount.js";
import type { TableProps } from "./room.js";

export function Betting({
  client,
  table,
  options: { call, raise },
}: TableProps & { options: PokerOptions }): ReactElement {
  const { token } = table;
  const size = useAmountField(bareAmount(raise?.min ?? 0n, token), token);
  const act = (action: PokerAction): Promise<void> => client.act(table, action);
  const potAfterCall = table.pot + (call?.cost ?? 0n);
  const matched = call?.to ?? table.me?.bet ?? 0n;
  const sizes = raise && {
    Min: raise.min,
    "½ pot": matched + potAfterCall / 2n,
    Pot: matched + potAfterCall,
    "All in": raise.max,
  };
  return (
    <Stack gap="sm" align="center">
      <Group gap="xs" justify="center">
        <ActionButton size="md" variant="default" action={() => act({ type: "fold" })}>
          Fold
        </ActionButton>
        <ActionButton size="md" action={() => act({ type: call ? "call" : "check" })}>
          {call ? `Call ${formatAmount(call.cost, token)}` : "Check"}
        </ActionButton>
      </Group>
      {raise && sizes && (
        <ActionForm action={() => act({ type: "raise", to: size.read() })}>
          {(submit) => (
            <Group gap="xs" justify="center" align="start">
              <Button.Group>
                {Object.entries(sizes).map(([label, to]) => (
                  <Button
                    key={label}
                    variant="default"
                    px="sm"
                    disabled={to < raise.min || to > raise.max}
                    onClick={() => size.setText(bareAmount(to, token))}
                  >
                    {label}
                  </Button>
                ))}
              </Button.Group>
              <Group gap="xs" align="start" wrap="nowrap">
                <AmountInput field={size} aria-label="Your whole bet on this street" w={150} />
                <Button {...submit()}>{raise.opens ? "Bet" : "Raise to"}</Button>
              </Group>
            </Group>
          )}
        </ActionForm>
      )}
    </Stack>
  );
}

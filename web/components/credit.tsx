import { Group, Text } from "@mantine/core";
import type { ReactElement } from "react";
import { useLive } from "../session/live.js";
import { ActionButton } from "./action.js";
import { Amount, shortAmount } from "./amount.js";
import { Panel } from "./panel.js";
import { toast } from "./toasts.js";

export interface Creditor {
  deployed: { address: string };
  credit(): Promise<bigint>;
  withdraw(): Promise<bigint>;
}

export function Credit({ client, note }: { client: Creditor; note: string }): ReactElement {
  const { data: credit } = useLive(["credit", client.deployed.address], () => client.credit());
  const withdraw = async (): Promise<void> => toast(`Withdrew ${shortAmount(await client.withdraw())}.`);
  return (
    <Panel title="Your credit">
      <Group justify="space-between">
        <Text fz="xl" fw={600}>
          {credit === undefined ? "…" : <Amount value={credit} />}
        </Text>
        <ActionButton variant="light" disabled={!credit} action={withdraw}>
          Withdraw
        </ActionButton>
      </Group>
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </Panel>
  );
}

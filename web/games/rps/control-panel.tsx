import { Button, Group, TextInput } from "@mantine/core";
import { type ReactElement, useState } from "react";
import type { Move, RpsClient, RpsPlayer } from "../../../games/index.js";
import { ActionForm } from "../../components/action.js";
import { shortAmount } from "../../components/amount.js";
import { Credit } from "../../components/credit.js";
import { Facts, Panel } from "../../components/panel.js";
import { toast } from "../../components/toasts.js";
import { useActivity } from "../../session/activity.js";
import { useLive } from "../../session/live.js";

export interface ControlPanelProps {
  client: RpsClient;
  id?: bigint;
  bet: string;
  choice: Move | undefined;
}

export function ControlPanel({ client, id, bet, choice }: ControlPanelProps): ReactElement {
  const me = useLive(["rps-player"], () => client.playerDetails()).data;
  const { pending } = useActivity();
  return (
    <>
      <Panel title="Control panel">
        <UsernameForm client={client} saved={me?.username ?? ""} />
        <Facts
          rows={{
            "Game id": id === undefined ? "none yet" : String(id),
            Bet: bet,
            Choice: choice ?? "none",
            "Pending transactions": pending.map(({ method }) => method).join(", ") || "none",
          }}
        />
      </Panel>
      <Credit client={client} note="Winnings and returned bets." />
      {me && (
        <Panel title="Your record">
          <PlayerRecord player={me} />
        </Panel>
      )}
    </>
  );
}

function UsernameForm({ client, saved }: { client: RpsClient; saved: string }): ReactElement {
  const [typed, setTyped] = useState<string>();
  const save = async (): Promise<void> => {
    await client.setUsername(typed ?? saved);
    toast("Your username is saved.");
  };
  return (
    <ActionForm action={save}>
      {(submit) => (
        <Group gap="xs" align="end" wrap="nowrap">
          <TextInput
            flex={1}
            label="Username"
            placeholder="Anonymous"
            autoComplete="off"
            value={typed ?? saved}
            onChange={(event) => setTyped(event.currentTarget.value)}
          />
          <Button {...submit()} variant="default" disabled={typed === undefined || typed.trim() === saved}>
            Save
          </Button>
        </Group>
      )}
    </ActionForm>
  );
}

export function PlayerRecord({ player: { wins, losses, draws, netWinnings } }: { player: RpsPlayer }): ReactElement {
  const net = `${netWinnings > 0n ? "+" : ""}${shortAmount(netWinnings)}`;
  return <Facts tiles rows={{ Wins: wins, Losses: losses, Draws: draws, "Net winnings": net }} />;
}

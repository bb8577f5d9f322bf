import { Group } from "@mantine/core";
import { Shuffle } from "lucide-react";
import type { ReactElement } from "react";
import type { RpsBet, RpsClient } from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { AmountInput, useAmountField } from "../../components/amount.js";
import { Columns } from "../../components/panel.js";
import { Headline, Stage } from "../../components/stage.js";
import { DuelLists } from "../duel/lists.js";
import { InviteFriend, PlayBot, useEnter } from "../duel/start.js";
import { ControlPanel } from "./control-panel.js";
import { RPS } from "./kind.js";
import { MovePicker, useMoveChoice } from "./moves.js";
import { describeGame, Search } from "./search.js";

export function RpsLobby({ client }: { client: RpsClient }): ReactElement {
  const choice = useMoveChoice();
  const stake = useAmountField("0.01");
  const enter = useEnter(RPS);
  const bet = (): RpsBet => ({ move: choice.read(), stake: stake.read() });
  const create = (invited?: string): Promise<bigint> => client.create({ ...bet(), invited });
  return (
    <Columns aside={<ControlPanel client={client} bet={stake.shown} choice={choice.move} />}>
      <Stage>
        <Headline detail="It stays sealed until both of you have committed.">Choose your move</Headline>
        <MovePicker choice={choice} />
        <AmountInput field={stake} label="Bet" w={170} />
        <Group gap="xs" justify="center">
          <PlayBot kind={RPS} create={create} />
          <ActionButton
            variant="default"
            leftSection={<Shuffle size={18} />}
            action={async () => enter(await client.findMatch(bet()))}
          >
            Find a match
          </ActionButton>
          <InviteFriend kind={RPS} create={create} />
        </Group>
      </Stage>
      <DuelLists client={client} kind={RPS} describe={describeGame} />
      <Search client={client} />
    </Columns>
  );
}

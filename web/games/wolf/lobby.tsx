import { Group, NativeSelect, Text } from "@mantine/core";
import { type ReactElement, useState } from "react";
import { type FieldSetup, MAX_SIDE, type Role, type WolfClient, type WolfSummary } from "../../../games/index.js";
import { AmountInput, shortAmount, useAmountField } from "../../components/amount.js";
import { Credit } from "../../components/credit.js";
import { Columns, Panel } from "../../components/panel.js";
import { shortAddress } from "../../components/player-name.js";
import { Headline, Stage } from "../../components/stage.js";
import { DuelLists } from "../duel/lists.js";
import { InviteFriend, PlayBot } from "../duel/start.js";
import { DisguisePicker, useDisguise } from "./disguise.js";
import { WOLF } from "./kind.js";

const upTo = (most: number): string[] => Array.from({ length: most }, (_, index) => String(index + 1));
const ROLES = [
  { value: "shepherd", label: "Shepherd" },
  { value: "wolf", label: "Wolf" },
];

export function describeField({ rows, columns, sheep }: FieldSetup): string {
  return `${rows}×${columns}, ${sheep} sheep`;
}

function describeMatch({ field, players, stake }: WolfSummary): string {
  const who = players.flatMap((player) => (player ? shortAddress(player) : [])).join(" against ");
  return `${who}, ${describeField(field)}${stake > 0n ? `, for ${shortAmount(stake)}` : ""}`;
}

export function WolfLobby({ client }: { client: WolfClient }): ReactElement {
  const [field, setField] = useState<FieldSetup>({ rows: 4, columns: 4, sheep: 16 });
  const [firstRole, setFirstRole] = useState<Role>("shepherd");
  const stake = useAmountField("0");
  const disguise = useDisguise(field);
  const create = (invited?: string): Promise<bigint> =>
    client.create({ ...field, firstRole, stake: stake.read(), wolf: disguise.chosen, invited });

  const size = (label: string, key: keyof FieldSetup, choices: string[]): ReactElement => (
    <NativeSelect
      label={label}
      data={choices}
      value={field[key]}
      onChange={({ currentTarget: { value } }) => {
        const next = { ...field, [key]: Number(value) };
        setField(key === "sheep" ? next : { ...next, sheep: next.rows * next.columns });
      }}
    />
  );
  return (
    <Columns aside={<WolfPanels client={client} />}>
      <Stage>
        <Headline detail="Pick the sheep that your wolf will hide as, or leave it to chance.">
          Set out the flock
        </Headline>
        <DisguisePicker field={field} disguise={disguise} />
        <Group gap="xs" justify="center">
          <PlayBot kind={WOLF} create={create} />
          <InviteFriend kind={WOLF} create={create} />
        </Group>
        <div className="field-setup">
          {size("Rows", "rows", upTo(MAX_SIDE))}
          {size("Columns", "columns", upTo(MAX_SIDE))}
          {size("Sheep", "sheep", upTo(field.rows * field.columns))}
          <NativeSelect
            label="You begin as"
            data={ROLES}
            value={firstRole}
            onChange={({ currentTarget }) => setFirstRole(currentTarget.value as Role)}
          />
          <AmountInput field={stake} label="Stake" />
        </div>
      </Stage>
      <DuelLists client={client} kind={WOLF} describe={describeMatch} />
    </Columns>
  );
}

export function WolfPanels({ client }: { client: WolfClient }): ReactElement {
  return (
    <>
      <Panel title="How to play" late>
        <Text size="sm">
          Each round the wolf kills a sheep next to it, diagonals included. The shepherd shoots one or passes, and the
          flock is shuffled.
        </Text>
        <Text size="sm">
          The shepherd scores the sheep left alive when the wolf is shot. Then you swap roles, and the higher score
          wins.
        </Text>
      </Panel>
      <Credit client={client} note="Winnings and returned stakes." />
    </>
  );
}

import { Group, Stack } from "@mantine/core";
import { Beer, Footprints } from "lucide-react";
import type { ReactElement } from "react";
import { formatAmount, formatDuration, SkateSwagClient } from "../../../games/index.js";
import { ActionButton } from "../../components/action.js";
import { Loaded } from "../../components/loaded.js";
import { Facts } from "../../components/panel.js";
import { Headline, Stage } from "../../components/stage.js";
import { useClient } from "../../session/account.js";
import { useLive } from "../../session/live.js";

export function SkatePage(): ReactElement {
  const client = useClient(SkateSwagClient);
  const skater = useLive(["skater"], () => client.skater(), { everyBlock: true });
  return (
    <Stack maw={720}>
      <Loaded query={skater}>
        {({ level, restLeft, beerLeft, beerPrice }) => (
          <>
            <Stage>
              <Skater key={level} />
              <Headline detail="Practice raises the level, and then your skater must rest. A beer halves the rest.">
                Level {level}
              </Headline>
              <Facts
                rows={{
                  Rest: restLeft > 0 ? `${formatDuration(restLeft)} left` : "ready to practice",
                  Beer: beerLeft > 0 ? `${formatDuration(beerLeft)} left` : "none",
                }}
              />
            </Stage>
            <Group justify="center">
              <ActionButton
                size="md"
                leftSection={<Footprints size={18} />}
                disabled={restLeft > 0}
                action={() => client.practice()}
              >
                Practice
              </ActionButton>
              <ActionButton
                size="md"
                variant="default"
                leftSection={<Beer size={18} />}
                action={() => client.buyBeer()}
              >
                Buy a beer for {formatAmount(beerPrice)}
              </ActionButton>
            </Group>
          </>
        )}
      </Loaded>
    </Stack>
  );
}

export function Skater(): ReactElement {
  return (
    <svg className="skater" viewBox="0 0 160 150" aria-hidden="true">
      <path d="M10 142h140" stroke="var(--line)" strokeWidth={3} strokeLinecap="round" />
      <g className="rider" fill="none" strokeLinecap="round" strokeLinejoin="round">
        <path d="M76 76l-14 20-6 22M76 76l24 16 2 26" stroke="#4a76b8" strokeWidth={11} />
        <path d="M84 44l-26 2-18-12M84 44l22 14 20-4" stroke="#d9a679" strokeWidth={7} />
        <path d="M84 46l-8 27" stroke="#d9573f" strokeWidth={19} />
        <circle cx={90} cy={24} r={11} fill="#d9a679" />
        <path d="M79 21a11 11 0 0122 0h8" fill="#388a58" stroke="#388a58" strokeWidth={3} />
        <path d="M34 120q6 6 14 6h64q8 0 14-6" stroke="#b9853d" strokeWidth={5} />
        <path d="M54 135h0M106 135h0" stroke="var(--mantine-color-dimmed)" strokeWidth={11} />
      </g>
    </svg>
  );
}

import { Group, Text } from "@mantine/core";
import { useForceUpdate, useInterval } from "@mantine/hooks";
import { Timer } from "lucide-react";
import type { ReactElement } from "react";
import { formatDuration } from "../../games/index.js";
import { useHead } from "../session/live.js";
import { ActionButton } from "./action.js";

const TICK_MS = 500;
const HURRY_SECONDS = 30;

/** By the chain's clock, which runs on here between blocks. */
export function useSecondsLeft(deadline: number): number | undefined {
  const head = useHead();
  useInterval(useForceUpdate(), TICK_MS, { autoInvoke: true });
  return head && Math.max(0, Math.ceil(deadline - head.timestamp - (performance.now() - head.seenAt) / 1000));
}

export interface DeadlineProps {
  /** Such as "Your turn". */
  label: string;
  deadline: number;
  /** What anyone may do once the time is up. */
  claim?: { label: string; action(): Promise<unknown> } | undefined;
}

export function Deadline({ label, deadline, claim }: DeadlineProps): ReactElement {
  const left = useSecondsLeft(deadline);
  const overdue = (useHead()?.timestamp ?? 0) > deadline;
  return (
    <Group gap="sm" justify="center">
      <Group
        gap={6}
        wrap="nowrap"
        role="timer"
        c={left !== undefined && left <= HURRY_SECONDS ? "var(--loss)" : "dimmed"}
      >
        <Timer size={16} />
        <Text size="sm" className="tabular">
          {label}: {overdue ? "time is up" : left !== undefined && `${formatDuration(left)} left`}
        </Text>
      </Group>
      {overdue && claim && (
        <ActionButton size="xs" action={claim.action}>
          {claim.label}
        </ActionButton>
      )}
    </Group>
  );
}

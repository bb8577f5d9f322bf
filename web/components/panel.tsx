import { Paper, Stack, Title } from "@mantine/core";
import { type ReactElement, type ReactNode, useId } from "react";

export interface PanelProps {
  title: string;
  /** On a phone, it goes below the other panels. */
  late?: boolean;
  children: ReactNode;
}

export function Panel({ title, late, children }: PanelProps): ReactElement {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} className={late ? "late" : undefined} radius="lg" withBorder p="md">
      <Stack gap="sm">
        <Title order={2} id={id} size="h5">
          {title}
        </Title>
        {children}
      </Stack>
    </Paper>
  );
}

/** Labels with their values, in a column or as tiles side by side. A row whose value is undefined is left out. */
export function Facts({ rows, tiles }: { rows: Record<string, ReactNode>; tiles?: boolean }): ReactElement {
  return (
    <dl className={tiles ? "tiles" : "facts"}>
      {Object.entries(rows)
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** The game beside its panels, or above them on a phone. */
export function Columns({ children, aside }: { children: ReactNode; aside: ReactNode }): ReactElement {
  return (
    <div className="columns">
      <Stack>{children}</Stack>
      <Stack>{aside}</Stack>
    </div>
  );
}

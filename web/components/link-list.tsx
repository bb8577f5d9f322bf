import { Badge, NavLink, Text } from "@mantine/core";
import type { ReactElement, ReactNode } from "react";
import { Link } from "wouter";

export interface LinkRow {
  href: string;
  title: ReactNode;
  detail: ReactNode;
  badge: string;
}

export function LinkList({ rows, empty }: { rows: LinkRow[]; empty?: string }): ReactElement {
  if (rows.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        {empty}
      </Text>
    );
  }
  return (
    <ul className="link-list">
      {rows.map(({ href, title, detail, badge }) => (
        <li key={href}>
          <NavLink
            component={Link}
            href={href}
            label={title}
            description={detail}
            rightSection={
              <Badge variant="light" tt="none" fw={600}>
                {badge}
              </Badge>
            }
          />
        </li>
      ))}
    </ul>
  );
}

import { Button, Group, Loader, Popover, Stack, Text } from "@mantine/core";
import { ShieldCheck } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { shortAddress } from "../components/player-name.js";
import { describeProof, useActivity } from "../session/activity.js";
import { useProverService } from "../session/settings.js";
import { useSite } from "../session/site.js";

export function StatusBar(): ReactElement {
  const { deployment, localChain } = useSite();
  const { proofs, transactions, pending } = useActivity();
  const [service] = useProverService();
  const [last] = proofs;
  const idle = service ? `Proofs are made on ${new URL(service.url).host}` : "Proofs are made in this browser";
  return (
    <Group h="100%" px="xs" justify="space-between" wrap="nowrap" gap="xs">
      <Popover position="top-start" width={340} shadow="md">
        <Popover.Target>
          <Button variant="subtle" size="compact-xs" leftSection={<ShieldCheck size={15} />}>
            {last ? `Proved in ${describeProof(last)}` : idle}
          </Button>
        </Popover.Target>
        <Popover.Dropdown mah="60vh" style={{ overflowY: "auto" }}>
          <Stack gap="sm">
            <Listing title="Proofs" rows={proofs.map((proof) => [proof.id, proof.circuit, describeProof(proof)])} />
            <Listing
              title="Transactions"
              rows={transactions.map(({ hash, method, state }) => [hash, `${method} ${shortAddress(hash)}`, state])}
            />
          </Stack>
        </Popover.Dropdown>
      </Popover>
      <Group gap={6} wrap="nowrap" flex="none">
        {pending.length > 0 && <Loader size={12} />}
        <Text size="xs" c="dimmed">
          {pending.length > 0
            ? `${pending.length} pending`
            : localChain
              ? "Local chain"
              : `Chain ${deployment.chainId}`}
        </Text>
      </Group>
    </Group>
  );
}

function Listing({
  title,
  rows,
}: {
  title: string;
  rows: [key: string | number, ReactNode, ReactNode][];
}): ReactElement {
  return (
    <div>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      {rows.length === 0 && <span className="aside">None yet in this tab.</span>}
      {rows.map(([key, what, outcome]) => (
        <Group key={key} justify="space-between" fz="xs">
          <span>{what}</span>
          <span className="aside">{outcome}</span>
        </Group>
      ))}
    </div>
  );
}

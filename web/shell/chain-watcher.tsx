import { Alert, Button, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { providerOf, readBlock } from "../../games/common/chain.js";
import { useClientOptions } from "../session/account.js";
import { useHeadWatcher } from "../session/live.js";
import { useSite } from "../session/site.js";

const CHECK_MS = 5000;

/** Follows the chain for the whole page, and says so when what the page shows can no longer be trusted. */
export function ChainWatcher(): ReactNode {
  const { anchor } = useSite();
  const { signer } = useClientOptions();
  const head = useHeadWatcher();
  const { data: sameChain = true } = useQuery({
    queryKey: ["same-chain", signer.address],
    queryFn: async () => (await readBlock(providerOf(signer), anchor.blockNumber))?.hash === anchor.blockHash,
    refetchInterval: CHECK_MS,
  });

  if (head.isError) {
    return (
      <Alert color="red" title="The chain is not answering" mb="md">
        What you see may be out of date, and deadlines go on running. The page keeps trying.
      </Alert>
    );
  }
  if (sameChain) return null;
  return (
    <Alert color="orange" title="These games are not on the chain any more" mb="md">
      <Group justify="space-between">
        A local chain starts empty each time it is restarted.
        <Button size="xs" onClick={() => location.reload()}>
          Reload
        </Button>
      </Group>
    </Alert>
  );
}

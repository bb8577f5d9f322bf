// Reading the chain. One loop watches for blocks, and each query on the page catches up with it by itself.
import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { BaseContract } from "ethers";
import { useEffect, useRef } from "react";
import { type BlockHeader, providerOf, readBlock } from "../../games/common/chain.js";
import type { ContractClient, GameEvent } from "../../games/index.js";
import { useClientOptions } from "./account.js";
import { queryClient } from "./query-client.js";
import { useSite } from "./site.js";

export type Head = BlockHeader & { seenAt: number };

const LOCAL_POLL_MS = 250;
const POLL_MS = 2000;
const HEAD = ["head"];

/** Runs the loop. Only the shell calls it. */
export function useHeadWatcher(): UseQueryResult<Head> {
  const { signer } = useClientOptions();
  return useQuery({
    queryKey: HEAD,
    queryFn: async (): Promise<Head> => {
      const block = (await readBlock(providerOf(signer), "latest")) as BlockHeader;
      const known = queryClient.getQueryData<Head>(HEAD);
      return known?.hash === block.hash ? known : { ...block, seenAt: performance.now() };
    },
    refetchInterval: useSite().localChain ? LOCAL_POLL_MS : POLL_MS,
    // A game in a hidden tab must still be revealed in time.
    refetchIntervalInBackground: true,
  });
}

export function useHead(): Head | undefined {
  return useQuery<Head>({ queryKey: HEAD, queryFn: () => Promise.reject(), enabled: false }).data;
}

/** Reads again at each block. With `keep`, the old answer stays on show while a new key loads. */
export function useLive<T>(key: unknown[], read: () => Promise<T>, { keep = false } = {}): UseQueryResult<T> {
  const { signer } = useClientOptions();
  const block = useHead()?.hash;
  const query = useQuery<T>({
    queryKey: ["live", signer.address, ...key.map(String)],
    queryFn: read,
    refetchOnWindowFocus: false,
    ...(keep && { placeholderData: keepPreviousData }),
  });
  const { isFetching, refetch } = query;
  const askedAt = useRef(block);
  useEffect(() => {
    if (isFetching || askedAt.current === block) return;
    askedAt.current = block;
    void refetch({ cancelRefetch: false });
  }, [block, isFetching, refetch]);
  return query;
}

/** Hears of each event that a contract emits from now on, once and in order. */
export function useNewEvents(client: ContractClient<BaseContract>, onEvent: (event: GameEvent) => Promise<void>): void {
  const heard = useRef<number>(undefined);
  useLive(["events", client.deployed.address], async () => {
    const { number } = await client.head();
    heard.current ??= number;
    const events = await client.events({ fromBlock: heard.current + 1, toBlock: number });
    // A refresh may have started a second read beside this one.
    const since = heard.current;
    heard.current = Math.max(since, number);
    for (const event of events) if (event.blockNumber > since) await onEvent(event);
    return number;
  });
}

/** Resolves once the page shows the chain as it is now. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["live"] });
}

// Reading the chain. One loop watches for blocks, and each query on the page catches up with it by itself.
import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { BaseContract } from "ethers";
import { useEffect, useRef } from "react";
import { providerOf } from "../../games/common/chain.js";
import type { ContractClient, GameEvent } from "../../games/index.js";
import { useClientOptions } from "./account.js";
import { queryClient } from "./query-client.js";
import { useSite } from "./site.js";

export interface Head {
  hash: string;
  timestamp: number;
  seenAt: number;
  /** The same for blocks in which a query would find the same, such as the local chain's empty ones. */
  edition: string;
}

const LOCAL_POLL_MS = 250;
const POLL_MS = 2000;
/** Time alone changes what is due, so even an unchanged state is read again this often. */
const EDITION_SECONDS = 5;
const HEAD = ["head"];
const WATCHED_HEAD = { queryKey: HEAD, queryFn: (): Promise<Head> => Promise.reject(), enabled: false };

/** Runs the loop. Only the shell calls it. */
export function useHeadWatcher(): UseQueryResult<Head> {
  const { signer } = useClientOptions();
  return useQuery({
    queryKey: HEAD,
    queryFn: async (): Promise<Head> => {
      const { hash, timestamp, stateRoot } = await providerOf(signer).send("eth_getBlockByNumber", ["latest", false]);
      const known = queryClient.getQueryData<Head>(HEAD);
      if (known && known.hash === hash) return known;
      // Some chains leave the state root zero.
      const edition = `${Number(stateRoot) ? stateRoot : hash} ${Math.floor(Number(timestamp) / EDITION_SECONDS)}`;
      return { hash, timestamp: Number(timestamp), seenAt: performance.now(), edition };
    },
    refetchInterval: useSite().localChain ? LOCAL_POLL_MS : POLL_MS,
    // A game in a hidden tab must still be revealed in time.
    refetchIntervalInBackground: true,
  });
}

export function useHead(): Head | undefined {
  return useQuery(WATCHED_HEAD).data;
}

export interface LiveOptions {
  /** The old answer stays on show while a new key loads. */
  keep?: boolean;
  /** For an answer that counts seconds. */
  everyBlock?: boolean;
}

/** Reads again whenever the chain has changed. */
export function useLive<T>(key: unknown[], read: () => Promise<T>, options: LiveOptions = {}): UseQueryResult<T> {
  const { keep, everyBlock } = options;
  const { signer } = useClientOptions();
  const block = useQuery({ ...WATCHED_HEAD, select: ({ hash, edition }) => (everyBlock ? hash : edition) }).data;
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

import { useEffect } from "react";
import type { Provers } from "../../games/index.js";
import { ServiceClient } from "../../prover/service/client.js";
import type { Pool } from "../../prover/threads/pool.js";
import type { Prover } from "../../prover/threads/prover.js";
import { recordProof } from "../session/activity.js";
import { queryClient } from "../session/query-client.js";
import { readProverService } from "../session/settings.js";
import { homeService } from "../session/site.js";
import { createBrowserPool } from "./browser-pool.js";

let pool: Pool | undefined;

/** Downloads a circuit's key once. A failed download is tried again by the next proof. */
function browserProver(circuit: string): Promise<Prover> {
  return queryClient.ensureQueryData({
    queryKey: ["prover", circuit],
    gcTime: Number.POSITIVE_INFINITY,
    queryFn: async () => {
      pool ??= createBrowserPool();
      return pool.load(await homeService.circuit(circuit).artifacts());
    },
  });
}

/** Proves wherever the settings say at that moment, and notes how long it took. */
export const provers: Provers = async (circuit) => {
  const service = readProverService();
  const source = service ? new ServiceClient(service.url, service).circuit(circuit) : await browserProver(circuit);
  return {
    async prove(input) {
      const start = performance.now();
      const result = await source.prove(input);
      recordProof({ circuit, milliseconds: performance.now() - start, host: service && new URL(service.url).host });
      return result;
    },
  };
};

/** Gets a page's circuits ready while the player is still choosing. The first proof reports any failure. */
export function useWarmProvers(circuits: readonly string[] | undefined): void {
  useEffect(() => {
    if (!circuits || readProverService()) return;
    void Promise.allSettled(circuits.map(async (circuit) => (await browserProver(circuit)).warm()));
  }, [circuits]);
}

import { overload } from "./service/overload.js";
import { SERVE } from "./service/server-process.js";
import { measureWarm } from "./service/warm-service.js";
import type { Figures } from "./suites.js";
import { rounded } from "./timing.js";

const PROOFS = Number(process.env.SOAK_PROOFS ?? 20_000);
const CAPACITY_MS = 4000;

/** The service's memory over a long run at ten times its capacity. It takes several minutes. */
export default function soak(): Promise<Figures> {
  return measureWarm(SERVE, async ({ server, players }) => {
    const capacity = await players.throughput(CAPACITY_MS);
    return { capacity: rounded(capacity), ...(await overload(server, players, capacity, PROOFS)) };
  });
}

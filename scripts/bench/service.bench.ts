import { loadProver } from "../../prover/index.js";
import { residentMb, warmEveryCircuit } from "./service/memory.js";
import { overload } from "./service/overload.js";
import { moveInput, watchHealth } from "./service/players.js";
import { SERVE, SNARKJS_ROUTE } from "./service/server-process.js";
import { measureWarm, type WarmService } from "./service/warm-service.js";
import type { Figures } from "./suites.js";
import { percentile, race, rounded, timed } from "./timing.js";

const LOAD_MS = 6000;
const IDLE_ROUNDS = 60;
const LIBRARY_WARM_UP_PROOFS = 200;
const OVERLOAD_PROOFS = 1000;

/** rpsCommit over HTTP, witness included. The clients share the machine's cores with the server. */
export default async function service(): Promise<Figures> {
  const ours = await measureWarm(SERVE, async (warm) => {
    const { server, players } = warm;
    const [capacity, healthMs] = await watchHealth(server, players.throughput(LOAD_MS));
    const figures = {
      proofsPerSecond: rounded(capacity),
      healthP99Ms: rounded(percentile(healthMs, 0.99)),
      residentMb: await residentMb(server),
      ...(await idleCost(warm)),
    };
    const overloaded = Object.entries(await overload(server, players, capacity, OVERLOAD_PROOFS));
    await warmEveryCircuit(server);
    return {
      ...figures,
      ...Object.fromEntries(overloaded.map(([name, value]) => [`overload.${name}`, value])),
      residentMbAllCircuitsWarm: await residentMb(server),
    };
  });
  const { rate } = await measureWarm(SNARKJS_ROUTE, async ({ players }) => ({
    rate: await players.throughput(LOAD_MS),
  }));
  return { ...ours, snarkjsProofsPerSecond: rounded(rate), snarkjsRatio: rounded(ours.proofsPerSecond / rate) };
}

/** One client on an idle service, in turns with the same proof as a library call. */
async function idleCost({ players, circuit: { zkey, wasm } }: WarmService): Promise<Figures> {
  const prover = await loadProver({ zkey, wasm });
  await prover.warm();
  await Promise.all(Array.from({ length: LIBRARY_WARM_UP_PROOFS }, (_, context) => prover.prove(moveInput(context))));
  const { http, library } = (await race(
    { http: timed(() => players.play()), library: timed(() => prover.prove(moveInput(1))) },
    IDLE_ROUNDS,
  )) as { http: number; library: number };
  await prover.close();
  return { idleHttpMs: rounded(http), idleLibraryMs: rounded(library), idleOverheadMs: rounded(http - library) };
}

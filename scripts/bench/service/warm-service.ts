import type { BuiltCircuit } from "../../../prover/artifacts/built-circuit.js";
import { loadVerifier } from "../../../prover/load-verifier.js";
import { packagePath } from "../../../prover/package-path.js";
import { buildCircuit } from "../../../toolkit/build/build-circuit.js";
import { findProject } from "../../../toolkit/build/project.js";
import { progress } from "../../cli/output.js";
import type { Connections } from "./connections.js";
import { Players } from "./players.js";
import { withServer } from "./server-process.js";

/** Time for the tables to be built and the code to be optimised. */
const WARM_UP_MS = 6000;

export interface WarmService {
  server: Connections;
  players: Players;
  circuit: BuiltCircuit;
}

/** Measures a warm server of rpsCommit, and then verifies every proof that it gave. */
export async function measureWarm<Figures extends object>(
  script: string[],
  measure: (service: WarmService) => Promise<Figures>,
): Promise<Figures & { proofsVerified: number }> {
  const circuit = await buildCircuit(findProject(packagePath()), "rpsCommit", { onProgress: progress });
  const verifier = await loadVerifier(circuit.verificationKey);
  return withServer(script, async (server) => {
    const players = new Players(server);
    await players.throughput(WARM_UP_MS);
    return { ...(await measure({ server, players, circuit })), proofsVerified: players.check(verifier) };
  });
}

// One proof and out. Start-up is most of the time here, so the threads start first and the rest loads meanwhile.
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { buildFolder } from "../../prover/artifacts/built-circuit.js";
import { ARTIFACT_FILES } from "../../prover/artifacts/manifest.js";
import { toCalldata } from "../../prover/groth16/proof.js";
import { readVerificationKey } from "../../prover/groth16/zkey.js";
import { loadVerifier } from "../../prover/load-verifier.js";
import { createPool } from "../../prover/threads/node-pool.js";
import { namePublicSignals, readCircuitInfo } from "../../prover/witness/circuit-info.js";
import { progress, report } from "./output.js";

export type KeySource = { circuit: string } | { zkey: string; wasm: string };

/** Below this, a second proving thread takes longer to start than it saves. */
const SMALL_KEY_BYTES = 2 ** 20;

export async function proveOnce(source: KeySource, inputPath: string): Promise<void> {
  const pool = createPool({ threads: (await hasSmallKey(source)) ? 1 : undefined });
  const { readJsonFile, readUserFile } = await import("./read-file.js");
  const input = await readJsonFile(inputPath);
  const { zkey, wasm } =
    "circuit" in source
      ? await (await import("./project.js")).builtCircuit(source.circuit)
      : { zkey: await readUserFile(source.zkey), wasm: await readUserFile(source.wasm) };

  // The pairing library takes longer to load than a small proof takes, so this thread does the verifying.
  const verifier = loadVerifier(readVerificationKey(zkey));
  const proving = pool.load({ zkey, wasm }, { verifier }).then((prover) => prover.prove(input as object));
  const [result] = await Promise.all([proving, verifier]);

  const info = readCircuitInfo(await WebAssembly.compile(wasm));
  const signals = info && namePublicSignals(info, result.publicSignals);
  const answer = { proof: result.proof, publicSignals: result.publicSignals, signals, calldata: toCalldata(result) };
  progress("Proved and verified");
  // The proof is the result, so `> proof.json` gives a usable file with or without --json.
  report(answer, JSON.stringify(answer, null, 2));
}

/** Only a guess at the work ahead: the key may be missing or stale. */
function hasSmallKey(source: KeySource): Promise<boolean> {
  const path = "zkey" in source ? source.zkey : join(buildFolder(".", source.circuit), ARTIFACT_FILES.zkey);
  return stat(path).then(
    ({ size }) => size < SMALL_KEY_BYTES,
    () => false,
  );
}

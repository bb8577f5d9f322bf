// One proof and out. Start-up is most of the time here, so the threads start first and the rest loads meanwhile.
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { buildFolder } from "../../prover/artifacts/built-circuit.js";
import { ARTIFACT_FILES } from "../../prover/artifacts/manifest.js";
import { type ProofResult, toCalldata } from "../../prover/groth16/proof.js";
import { createPool } from "../../prover/threads/node-pool.js";
import { Pool } from "../../prover/threads/pool.js";
import type { SpawnThread } from "../../prover/threads/seat.js";
import { type CircuitInfo, namePublicSignals, readCircuitInfo } from "../../prover/witness/circuit-info.js";
import { progress, report } from "./output.js";

/** Below this, another proving thread takes longer to start than it saves. */
const SMALL_KEY_BYTES = 2 ** 20;

const thisThread: SpawnThread = (onAnswer, onCrash) => {
  const tasks = import("../../prover/threads/tasks.js");
  return {
    post: (request) => tasks.then(({ answer }) => answer(request)).then(onAnswer, onCrash),
    keepAlive() {},
    stop() {},
  };
};

export async function proveCircuit(name: string, inputPath: string): Promise<void> {
  const small = await isSmall(join(buildFolder(".", name), ARTIFACT_FILES.zkey));
  const pool = small ? new Pool(thisThread, { threads: 1 }) : createPool();
  const [{ readJsonFile }, { builtCircuit }] = await Promise.all([import("./read-file.js"), import("./project.js")]);
  const input = await readJsonFile(inputPath);
  const circuit = await builtCircuit(name);
  if (!small) progress("Proving");
  // The build's fingerprint has shown that its files belong together.
  const prover = await pool.load(circuit, { matched: true });
  print(await prover.prove(input as object), circuit);
}

export async function proveWithFiles(zkeyPath: string, wasmPath: string, inputPath: string): Promise<void> {
  const small = await isSmall(zkeyPath);
  const pool = createPool({ threads: small ? 1 : undefined });
  const [{ readJsonFile, readUserFile }, { readVerificationKey }, { loadVerifier }] = await Promise.all([
    import("./read-file.js"),
    import("../../prover/groth16/zkey.js"),
    import("../../prover/load-verifier.js"),
  ]);
  const input = await readJsonFile(inputPath);
  const [zkey, wasm] = [await readUserFile(zkeyPath), await readUserFile(wasmPath)];
  if (!small) progress("Proving");
  // The pairing library takes longer to load than a small proof takes, so this thread does the verifying.
  const verifier = loadVerifier(readVerificationKey(zkey));
  const proving = pool.load({ zkey, wasm }, { verifier }).then((prover) => prover.prove(input as object));
  const [result] = await Promise.all([proving, verifier]);
  print(result, readCircuitInfo(await WebAssembly.compile(wasm)));
}

/** The proof is the result, so `> proof.json` gives a usable file with or without --json. */
function print(result: ProofResult, shapes: Pick<CircuitInfo, "inputs" | "outputs"> | undefined): void {
  const { proof, publicSignals } = result;
  const signals = shapes && namePublicSignals(shapes, publicSignals);
  const answer = { proof, publicSignals, signals, calldata: toCalldata(result) };
  report(answer, JSON.stringify(answer, null, 2));
}

/** Only a guess at the work ahead: the key may be missing or stale. */
function isSmall(zkeyPath: string): Promise<boolean> {
  return stat(zkeyPath).then(
    ({ size }) => size < SMALL_KEY_BYTES,
    () => false,
  );
}

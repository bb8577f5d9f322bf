// The ceremony's mathematics is snarkjs's. It reports a failure by logging and returning false or -1, so each call
// here turns that into an error. Keys go in and out as bytes, so it never opens a file of the user's for writing.
import { randomBytes } from "node:crypto";
import * as snarkjs from "snarkjs";
import { ArtifactError } from "../../prover/errors.js";
import { withPagedFile } from "./paged-file.js";

/** The value is hashed 2^10 times, the least that snarkjs takes. A beacon's safety is in its source, not in delay. */
const BEACON_ITERATIONS_EXPONENT = 10;

interface MemoryFile {
  type: "mem";
  data?: Uint8Array;
}

type Logger = Record<"debug" | "info" | "warn" | "error", (line: string) => void>;

/** Returns what was logged as information. Calls must not overlap, as they share the console and the curve. */
async function run(failure: string, work: (logger: Logger) => Promise<unknown>): Promise<string[]> {
  const [info, errors]: [string[], string[]] = [[], []];
  const error = (line: string): void => void errors.push(line.replace(/^INVALID\S*\s*/, "").trim());
  // Some of its findings go to console.log, where they would spoil --json.
  const { log } = console;
  console.log = error;
  try {
    const logger: Logger = { debug() {}, warn() {}, info: (line) => void info.push(line), error };
    const result = await work(logger).catch((cause: Error) => {
      error(cause.message);
      return false;
    });
    if (result === false || result === -1) throw new ArtifactError(`${failure} (snarkjs: ${errors.join("; ")})`);
    return info;
  } finally {
    console.log = log;
  }
}

async function makeKey(
  failure: string,
  work: (to: MemoryFile, logger: Logger) => Promise<unknown>,
): Promise<Uint8Array> {
  const file: MemoryFile = { type: "mem" };
  await run(failure, (logger) => work(file, logger));
  return file.data as Uint8Array;
}

/** The key that a ceremony starts from. It holds no secret, and anyone can forge proofs for it. */
export function initialKey(r1cs: Uint8Array, ptauPath: string): Promise<Uint8Array> {
  return makeKey("Cannot make the first key", (to, logger) =>
    withPagedFile(ptauPath, (ptau) => snarkjs.zKey.newZKey(r1cs, ptau, to, logger)),
  );
}

export function withContribution(zkey: Uint8Array, name: string): Promise<Uint8Array> {
  const entropy = randomBytes(64).toString("hex");
  return makeKey("Cannot contribute", (to, logger) => snarkjs.zKey.contribute(zkey, to, name, entropy, logger));
}

export function withBeacon(zkey: Uint8Array, source: string, value: string): Promise<Uint8Array> {
  return makeKey("Cannot add the beacon", (to, logger) =>
    snarkjs.zKey.beacon(zkey, to, source, value, BEACON_ITERATIONS_EXPONENT, logger),
  );
}

/** Checks that the key is the circuit's first key, changed by its listed contributions and by nothing else. */
export async function checkKey(r1cs: Uint8Array, ptauPath: string, zkey: Uint8Array, label: string): Promise<void> {
  await run(`${label} is not a sound key for this circuit and ptau`, (logger) =>
    withPagedFile(ptauPath, (ptau) => snarkjs.zKey.verifyFromR1cs(r1cs, ptau, zkey, logger)),
  );
}

/** Checks every power and every contribution of a ptau. */
export async function checkPtau(path: string): Promise<void> {
  // Its published types give this function another's parameters.
  const verify = snarkjs.powersOfTau.verify as unknown as (ptau: unknown, logger: Logger) => Promise<boolean>;
  const lines = await run("The ptau is not sound", (logger) => withPagedFile(path, (ptau) => verify(ptau, logger)));
  const count = (start: string): number => lines.filter((line) => line.startsWith(start)).length;
  if (count("Contribution #") === count("Beacon generator")) {
    throw new ArtifactError("The ptau has only beacons, which are public, so anyone could forge proofs on it");
  }
}

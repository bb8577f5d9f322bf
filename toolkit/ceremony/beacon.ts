import { relative } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { InputError } from "../../prover/errors.js";
import { buildCircuit } from "../build/build-circuit.js";
import { keepKey } from "../build/kept-keys.js";
import type { Project } from "../build/project.js";
import { Ceremony } from "./ceremony.js";
import { type Contribution, contributorsOf, readContributions } from "./contributions.js";
import { checkPoints } from "./key-file.js";
import type { Ptau, PtauOptions } from "./ptau.js";
import { RECORD_FILE, recordText } from "./record.js";
import { checkKey, withBeacon } from "./snarkjs.js";
import { parseBeaconValue, parseName } from "./typed-values.js";

export interface BeaconOptions extends PtauOptions {
  /** Hexadecimal public randomness that nobody could know while contributing. */
  value: string;
  /** Where anyone can look the value up. */
  source: string;
  /** The last contributor's key, if it is not in the ceremony's folder. */
  file?: string | undefined;
}

/** Adds the beacon, verifies the whole transcript, and keeps the key, which builds then use. */
export async function finishCeremony(
  project: Project,
  circuit: string,
  options: BeaconOptions,
): Promise<{ folder: string; ptau: Ptau; contributions: Contribution[] }> {
  const [value, source] = [parseBeaconValue(options.value), parseName(options.source, "--source")];
  const ceremony = await Ceremony.open(project, circuit, options);
  const record = await ceremony.record();
  if (!record) throw new InputError(`${circuit} has no ceremony. \`sheepskin ceremony start ${circuit}\` begins one.`);
  const key = await ceremony.latestKey(options.file);
  const contributors = contributorsOf(key.contributions);
  if (contributors.length === 0) {
    throw new InputError(`Nobody has contributed to ${key.path}. A beacon is public, so anyone could forge proofs.`);
  }
  // A key that was closed elsewhere, as with snarkjs, is taken as it is.
  const closedWith = key.contributions.at(-1)?.beacon?.value;
  if (closedWith && closedWith !== value) throw new InputError(`${key.path} ends with another beacon, ${closedWith}`);
  const ptau = await ceremony.ptau(record, options);
  checkPoints(key);

  options.onProgress?.(`Adding the beacon to ${key.path}, and verifying every contribution`);
  const { r1cs, wasm } = ceremony.compiled;
  const zkey = closedWith ? key.zkey : await withBeacon(key.zkey, source, value);
  const rival = (await ceremony.finishedKeys()).find((kept) => kept.r1csHash === record.r1csHash);
  if (rival && rival.zkeyHash !== sha256(zkey)) {
    throw new InputError(
      `${circuit} has a finished key already, which deployed verifiers may need. ` +
        `To replace it, first move ${relative(".", rival.folder)} out of keys/.`,
    );
  }
  await checkKey(r1cs, ptau.path, zkey, key.path);
  const contributions = readContributions(zkey);
  const folder = await keepKey(
    project,
    { name: circuit, r1cs, wasm, zkey, keyKind: "ceremony", contributors },
    { [RECORD_FILE]: recordText({ ...record, contributions }) },
  );
  await buildCircuit(project, circuit, options);
  return { folder: relative(".", folder), ptau, contributions };
}

import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ARTIFACT_FILES } from "../../prover/artifacts/manifest.js";
import { ArtifactError, InputError } from "../../prover/errors.js";
import { type KeptKey, readKeptKey } from "../build/kept-keys.js";
import type { Project } from "../build/project.js";
import { Ceremony } from "./ceremony.js";
import { type Contribution, contributorsOf, isClosed, readContributions } from "./contributions.js";
import { checkPoints, type KeyFile } from "./key-file.js";
import type { Ptau, PtauOptions } from "./ptau.js";
import { type CeremonyRecord, RECORD_FILE, readRecord } from "./record.js";
import { checkKey } from "./snarkjs.js";
import { checkUnpublishedPtau } from "./start.js";
import { parseHash } from "./typed-values.js";

export interface VerifyOptions extends PtauOptions {
  /** By default, the key that builds use if it is a ceremony's, and otherwise the latest of the one in progress. */
  file?: string | undefined;
  /** Hashes of contributions that the key must hold. */
  expect?: string[] | undefined;
}

export interface Verdict {
  file: string;
  ptau: Ptau;
  contributions: Contribution[];
  finished: boolean;
}

/** Throws unless the key follows from the circuit's source, the ptau and the contributions that it lists. */
export async function verifyCeremony(project: Project, circuit: string, options: VerifyOptions): Promise<Verdict> {
  const expected = (options.expect ?? []).map((hash) => parseHash(hash, "--expect takes what `contribute` printed"));
  const ceremony = await Ceremony.open(project, circuit, options);
  const { key, record } = await chooseKey(ceremony, options.file);
  const { path, zkey, contributions } = key;
  const missing = expected.find((wanted) => !contributions.some(({ hash }) => hash === wanted));
  if (missing) throw new ArtifactError(`${path} does not hold the contribution ${missing}`);
  const finished = isClosed(contributions);
  if (finished && contributorsOf(contributions).length === 0) {
    throw new ArtifactError(`${path} has only beacons, which are public, so anyone could forge proofs for it`);
  }
  const ptau = await ceremony.ptau(record, options);
  checkPoints(key);
  await checkUnpublishedPtau(ptau, options);
  options.onProgress?.(`Verifying ${path}`);
  await checkKey(ceremony.compiled.r1cs, ptau.path, zkey, path);
  return { file: path, ptau, contributions, finished };
}

interface Subject {
  key: KeyFile;
  record: CeremonyRecord | undefined;
}

async function chooseKey(ceremony: Ceremony, file: string | undefined): Promise<Subject> {
  const { circuit, r1csHash } = ceremony;
  const finished = await ceremony.finishedKeys();
  const inUse = finished.find((key) => key.r1csHash === r1csHash);
  if (inUse && !file) return readFinished(inUse);
  const record = await ceremony.record();
  if (record || file) return { key: await ceremony.latestKey(file), record };
  throw new InputError(
    finished.length > 0
      ? `The constraints of ${circuit} have changed since its ceremony, so that key is not for this source`
      : `${circuit} has no ceremony here. Name a key file to verify.`,
  );
}

/** People read the copies in key.json and ceremony.json, so a verdict has to cover those too. */
async function readFinished(kept: KeptKey): Promise<Subject> {
  const [{ zkey }, record] = [await readKeptKey(kept), await readRecord(kept.folder)];
  const contributions = readContributions(zkey);
  const folder = relative(".", kept.folder);
  if (!isDeepStrictEqual([record.contributions, kept.contributors], [contributions, contributorsOf(contributions)])) {
    throw new ArtifactError(`In ${folder}, ${RECORD_FILE} or key.json lists other contributions than the key holds`);
  }
  return { key: { path: join(folder, ARTIFACT_FILES.zkey), zkey, contributions }, record };
}

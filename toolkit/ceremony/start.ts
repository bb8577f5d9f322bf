import { join } from "node:path";
import { InputError } from "../../prover/errors.js";
import { writeAtomically } from "../build/files.js";
import type { Project } from "../build/project.js";
import { Ceremony } from "./ceremony.js";
import type { Ptau, PtauOptions } from "./ptau.js";
import { isPublished } from "./published-ptau.js";
import { RECORD_FILE, recordText } from "./record.js";
import { checkPtau, initialKey } from "./snarkjs.js";

/** Writes the first key, for the first contributor. It follows from the circuit and the ptau alone. */
export async function startCeremony(
  project: Project,
  circuit: string,
  options: PtauOptions,
): Promise<{ file: string; ptau: Ptau }> {
  const ceremony = await Ceremony.open(project, circuit, options);
  if (await ceremony.record()) {
    throw new InputError(`${circuit} has a ceremony already. To start again, move ${ceremony.folder} away.`);
  }
  const ptau = await ceremony.ptau(undefined, options);
  await checkUnpublishedPtau(ptau, options);

  options.onProgress?.(`Making the first key for ${circuit}`);
  const file = join(ceremony.folder, `${circuit}.0.zkey`);
  await writeAtomically(file, await initialKey(ceremony.compiled.r1cs, ptau.path));
  await writeAtomically(join(ceremony.folder, RECORD_FILE), recordText({ circuit, r1csHash: ceremony.r1csHash, ptau }));
  return { file, ptau };
}

/** For a published file, the hash vouches for the content. */
export async function checkUnpublishedPtau(ptau: Ptau, { onProgress }: PtauOptions): Promise<void> {
  if (isPublished(ptau)) return;
  onProgress?.("Verifying the ptau's powers and contributions, as it is not a published file");
  await checkPtau(ptau.path);
}

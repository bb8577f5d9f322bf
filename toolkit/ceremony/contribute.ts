import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../prover/errors.js";
import { writeAtomically } from "../build/files.js";
import { type Contribution, isClosed, readContributions } from "./contributions.js";
import { checkPoints, readKeyFile } from "./key-file.js";
import { withContribution } from "./snarkjs.js";
import { parseName } from "./typed-values.js";

export interface ContributeOptions {
  name: string;
  /** May be the input itself. By default it is the input's name with the new count of contributions. */
  output?: string | undefined;
  onProgress?: ((message: string) => void) | undefined;
}

/** Mixes a fresh secret into a key. It needs no project, circuit or ptau, and the secret is never written down. */
export async function contribute(
  input: string,
  options: ContributeOptions,
): Promise<{ file: string; contributions: Contribution[] }> {
  const name = parseName(options.name, "--name");
  const key = await readKeyFile(input);
  if (isClosed(key.contributions)) throw new InputError(`${input} ends with a beacon, so its ceremony is over`);
  const file = options.output ?? `${input.replace(/(\.\d+)?\.zkey$/i, "")}.${key.contributions.length + 1}.zkey`;
  const inPlace = options.output !== undefined && resolve(file) === resolve(input);
  if (existsSync(file) && !inPlace) {
    throw new InputError(`${file} exists, and may hold someone's contribution. Name another file to write.`);
  }

  options.onProgress?.(`Contributing to ${input}`);
  checkPoints(key);
  const zkey = await withContribution(key.zkey, name);
  await writeAtomically(file, zkey);
  return { file, contributions: readContributions(zkey) };
}

import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { InputError } from "../../prover/errors.js";
import { parseJson } from "../../prover/json.js";

export const MAX_JSON_BYTES = 64 * 2 ** 20;

const FAULTS: Record<string, string> = {
  ENOENT: "does not exist",
  EISDIR: "is a folder, not a file",
  EACCES: "may not be read",
};

export async function readUserFile(path: string, maxBytes = Number.POSITIVE_INFINITY): Promise<Buffer<ArrayBuffer>> {
  try {
    if ((await stat(path)).size <= maxBytes) return await readFile(path);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new InputError(`${path} ${FAULTS[code] ?? `cannot be read: ${message}`}`, { cause });
  }
  throw new InputError(`${path} is larger than ${maxBytes / 2 ** 20} MB`);
}

/** `-` is standard input, which keeps a secret off the disk. */
export async function readJsonFile(path: string): Promise<unknown> {
  if (path === "-") return parseJson(await buffer(process.stdin), "Standard input");
  return parseJson(await readUserFile(path, MAX_JSON_BYTES), path);
}

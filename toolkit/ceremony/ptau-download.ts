import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { ArtifactError, InputError, SheepskinError } from "../../prover/errors.js";
import { checkHeader, cutShort, HEADER_BYTES, type PtauNeed } from "./ptau-file.js";

const MEGABYTE = 2 ** 20;
const PROGRESS_BYTES = 64 * MEGABYTE;

/** A prepared file holds 1,152 bytes of points a row. The rest is room for its list of contributions. */
const largestSize = (power: number): number => 1152 * 2 ** power + 16 * MEGABYTE;

/** An address as messages show it: without the query, which may hold a token. */
export function urlLabel(address: string): string {
  if (!URL.canParse(address)) throw new InputError("The ptau's address is not a valid URL");
  const url = new URL(address);
  if (url.username || url.password) throw new InputError("The ptau's address must not hold a user name or password");
  return url.origin + url.pathname;
}

/** Stops at the first bytes if they show that the file is of no use. */
export async function downloadPtau(
  address: string,
  path: string,
  need: PtauNeed,
  onProgress?: (message: string) => void,
): Promise<void> {
  const label = urlLabel(address);
  const failed = (reason: string): SheepskinError =>
    new SheepskinError("download_failed", `Cannot download ${label}: ${reason}. Any mirror or copy of it will do.`);
  onProgress?.(`Downloading ${label}`);
  const response = await fetch(address).catch((error) => {
    throw failed(error.cause?.code ?? error.cause?.message ?? error.message);
  });
  if (!response.ok) {
    await response.body?.cancel();
    throw failed(`the server answered ${response.status}`);
  }

  async function* checkedChunks(): AsyncGenerator<Uint8Array> {
    let [start, received, limit] = [Buffer.alloc(0), 0, Number.POSITIVE_INFINITY];
    try {
      for await (const chunk of (response.body as ReadableStream<Uint8Array> | null) ?? []) {
        if (start.length < HEADER_BYTES) {
          start = Buffer.concat([start, chunk]);
          if (start.length >= HEADER_BYTES) limit = largestSize(checkHeader(start, label, need));
        }
        received += chunk.length;
        if (received > limit) throw new ArtifactError(`${label} is larger than any ptau of its power`);
        if (received % PROGRESS_BYTES < chunk.length) onProgress?.(`${Math.round(received / MEGABYTE)} MB so far`);
        yield chunk;
      }
    } catch (error) {
      throw error instanceof SheepskinError ? error : cutShort(label, error);
    }
  }
  await pipeline(checkedChunks, createWriteStream(path));
}

import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import { SheepskinError } from "../../prover/errors.js";

// A lock whose holder was killed is taken over once it is this old.
const STALE_MS = 5_000;
const RETRY_MS = 100;

/** Runs `work` while no other process holds the lock on `path`, which need not exist. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const retries = { retries: (4 * STALE_MS) / RETRY_MS, minTimeout: RETRY_MS, maxTimeout: RETRY_MS };
  const release = await lock(path, { realpath: false, stale: STALE_MS, retries }).catch((cause) => {
    if (cause.code !== "ELOCKED") throw cause;
    throw new SheepskinError("busy", `Another process is writing ${path}. Try again when it is done.`, { cause });
  });
  try {
    return await work();
  } finally {
    await release();
  }
}

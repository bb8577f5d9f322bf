import { readFile } from "node:fs/promises";
import { ArtifactError, InputError } from "./errors.js";
import { createPool, type NodePoolOptions } from "./threads/node-pool.js";
import type { Prover } from "./threads/prover.js";

/** A file's path, or its bytes. */
export type FileSource = string | URL | Uint8Array | ArrayBuffer;

export interface ProverOptions extends NodePoolOptions {
  /** Any snarkjs Groth16 key on BN254. */
  zkey: FileSource;
  /** The circuit's witness program, from circom 2. Without it, only `proveWitness` and `verify` work. */
  wasm?: FileSource | undefined;
}

async function bytesOf(source: FileSource, name: string): Promise<Uint8Array> {
  if (source instanceof Uint8Array) return source;
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (typeof source !== "string" && !(source instanceof URL)) throw new InputError(`${name} must be a path or bytes`);
  return readFile(source).catch((cause: Error) => {
    throw new ArtifactError(`The ${name} file cannot be read: ${cause.message}`, { cause });
  });
}

/** A prover for one key, with threads of its own. */
export async function loadProver({ zkey, wasm, ...options }: ProverOptions): Promise<Prover> {
  const pool = createPool(options);
  try {
    const files = await Promise.all([bytesOf(zkey, "zkey"), wasm === undefined ? undefined : bytesOf(wasm, "wasm")]);
    return await pool.load({ zkey: files[0], wasm: files[1] }, { ownsPool: true });
  } catch (error) {
    await pool.close();
    throw error;
  }
}

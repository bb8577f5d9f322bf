// A ceremony's key as it is handed from one person to the next.
import { readFile } from "node:fs/promises";
import { bn254 } from "@noble/curves/bn254.js";
import { ArtifactError, InputError } from "../../prover/errors.js";
import { BASE_MODULUS, Fq, readElements } from "../../prover/groth16/bn254.js";
import { coordinates, G1_BYTES, readZkey } from "../../prover/groth16/zkey.js";
import { type Contribution, readContributions } from "./contributions.js";

export interface KeyFile {
  path: string;
  zkey: Uint8Array;
  contributions: Contribution[];
}

export async function readKeyFile(path: string): Promise<KeyFile> {
  const zkey = await readFile(path).catch((cause) => {
    throw new InputError(`${path} ${cause.code === "ENOENT" ? "does not exist" : "is not a readable file"}`, { cause });
  });
  try {
    readZkey(zkey);
    return { path, zkey, contributions: readContributions(zkey) };
  } catch (cause) {
    throw cause instanceof ArtifactError ? new ArtifactError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}

/**
 * Checks the points that a contribution multiplies by its secret, which snarkjs takes on trust. A point off the curve
 * may lie in a group where logarithms are easy, and would hand the secret to whoever sent the file.
 */
export function checkPoints({ path, zkey }: KeyFile): void {
  const { delta1, delta2, c, h } = readZkey(zkey);
  if (![delta1, c, h].every(areInG1) || !isInG2(delta2)) {
    throw new ArtifactError(`${path} has a point that is not on the curve: it was damaged or tampered with`);
  }
}

const isReduced = (point: Uint8Array): boolean => readElements(point).every((value) => value < BASE_MODULUS);

function areInG1(points: Uint8Array): boolean {
  for (let start = 0; start < points.length; start += G1_BYTES) {
    const point = points.subarray(start, start + G1_BYTES);
    const [x, y] = coordinates(point) ?? [];
    if (x === undefined || y === undefined) continue;
    if (!isReduced(point) || Fq.sqr(y) !== Fq.create(x ** 3n + 3n)) return false;
  }
  return true;
}

function isInG2(point: Uint8Array): boolean {
  const [x0 = 0n, x1 = 0n, y0 = 0n, y1 = 0n] = coordinates(point) ?? [];
  try {
    const decoded = bn254.G2.Point.fromAffine({ x: { c0: x0, c1: x1 }, y: { c0: y0, c1: y1 } });
    decoded.assertValidity();
    return isReduced(point) && !decoded.is0();
  } catch {
    return false;
  }
}

import type { CircuitInfo } from "../witness/circuit-info.js";
import { sha256 } from "./digest.js";

export const MANIFEST_VERSION = 1;
export const MANIFEST_FILE = "manifest.json";

/** Whoever made a development key could have kept the secret that forges proofs. A ceremony shares that trust out. */
export type KeyKind = "development" | "ceremony";

export const ARTIFACTS = ["r1cs", "wasm", "sym", "zkey", "verificationKey", "verifier", "types"] as const;
export type Artifact = (typeof ARTIFACTS)[number];

export const ARTIFACT_FILES: Record<Artifact, string> = {
  r1cs: "circuit.r1cs",
  wasm: "circuit.wasm",
  sym: "circuit.sym",
  zkey: "circuit.zkey",
  verificationKey: "verification_key.json",
  verifier: "Verifier.sol",
  types: "types.ts",
};

/** What one build of a circuit consists of. It is written last, so it never vouches for a half-written build. */
export interface Manifest extends Pick<CircuitInfo, "constraints" | "inputs" | "outputs" | "publicSignals"> {
  version: typeof MANIFEST_VERSION;
  name: string;
  fingerprint: string;
  keyKind: KeyKind;
  /** Those who took part in the key's ceremony, in order. */
  contributors: string[];
  /** The hash of the source with its includes, the compiler and its flags. */
  sourceHash: string;
  /** The hash of each source file's text, by its path from the manifest's folder. */
  sources: Record<string, string>;
  hashes: Record<Artifact, string>;
}

/** One hash over the source, the compiler, the key and the verifier. */
export function fingerprintOf({
  sourceHash,
  keyKind,
  hashes,
}: Pick<Manifest, "sourceHash" | "keyKind" | "hashes">): string {
  return sha256([sourceHash, keyKind, ...ARTIFACTS.map((artifact) => hashes[artifact])].join("\n"));
}

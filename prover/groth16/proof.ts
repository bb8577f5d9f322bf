/** A proof in snarkjs's JSON format: projective points as decimal strings. */
export interface Proof {
  pi_a: string[];
  pi_b: string[][];
  pi_c: string[];
  protocol: string;
  curve: string;
}

export interface ProofResult {
  proof: Proof;
  /** Outputs first, then public inputs. */
  publicSignals: string[];
}

/** A verification key in snarkjs's JSON format. */
export interface VerificationKey {
  protocol: string;
  curve: string;
  nPublic: number;
  vk_alpha_1: string[];
  vk_beta_2: string[][];
  vk_gamma_2: string[][];
  vk_delta_2: string[][];
  IC: string[][];
}

/** A point in snarkjs's JSON, from x and y; from nothing, the point at infinity. */
export function g1Json(coordinates: bigint[] | undefined): string[] {
  return (coordinates ? [...coordinates, 1n] : [0n, 1n, 0n]).map(String);
}

/** Each of x and y is a real part, then an imaginary one. */
export function g2Json(coordinates: bigint[] | undefined): string[][] {
  const parts = (coordinates ? [...coordinates, 1n, 0n] : [0n, 0n, 1n, 0n, 0n, 0n]).map(String);
  return [parts.slice(0, 2), parts.slice(2, 4), parts.slice(4)];
}

/** What a game client needs of a prover, whether it runs in this process, in a browser or over REST. */
export interface ProofSource {
  prove(input: object): Promise<ProofResult>;
}

type Pair = [string, string];

/** The arguments of a verifier contract's `verifyProof(a, b, c, signals)`. */
export type Calldata = [a: Pair, b: [Pair, Pair], c: Pair, signals: string[]];

export function toCalldata({ proof, publicSignals }: ProofResult): Calldata {
  const word = (value: string): string => `0x${BigInt(value).toString(16).padStart(64, "0")}`;
  const pair = (values: string[]): Pair => values.slice(0, 2).map(word) as Pair;
  // The EVM wants the imaginary part of each G2 coordinate first; snarkjs's JSON has it second.
  const b = proof.pi_b.slice(0, 2).map((coordinate) => pair(coordinate).reverse()) as [Pair, Pair];
  return [pair(proof.pi_a), b, pair(proof.pi_c), publicSignals.map(word)];
}

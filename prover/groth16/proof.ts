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

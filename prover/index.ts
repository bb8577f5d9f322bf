export { ArtifactError, InputError, RuleError, SheepskinError } from "./errors.js";
export { randomScalar, SCALAR_MODULUS } from "./groth16/bn254.js";
export type { Calldata, Proof, ProofResult, ProofSource, VerificationKey } from "./groth16/proof.js";
export { toCalldata } from "./groth16/proof.js";
export { type FileSource, loadProver, type ProverOptions } from "./load-prover.js";
export { createPool, type NodePoolOptions as PoolOptions, type Pool } from "./threads/node-pool.js";
export type { ProveOptions, Prover } from "./threads/prover.js";
export type { Timings } from "./threads/tasks.js";
export type { FieldElement } from "./witness/field-element.js";

// `sheepskin/testing`: circuit tests for any test runner.

export type { TestChain } from "../chain/test-chain.js";
export { startChain } from "./chain.js";
export { loadCircuit, loadTemplate, type TemplateParameter } from "./load.js";
export type { SignalOverrides, TestCircuit } from "./test-circuit.js";
export type { BrokenStatement } from "./traced-circuit.js";
export type { Outputs, Witness } from "./witness.js";

// `sheepskin/testing`: circuit tests for any test runner.
export { loadCircuit, loadTemplate, type TemplateParameter } from "./load.js";
export type { SignalOverrides, TestCircuit } from "./test-circuit.js";
export type { BrokenStatement } from "./traced-circuit.js";
export type { Outputs, Witness } from "./witness.js";

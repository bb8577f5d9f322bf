// What a proving thread does, in Node or in a browser. It gets one task at a time.
import { ArtifactError, type ErrorJson, SheepskinError } from "../errors.js";
import { type LoadedKey, loadKey, type Sum, scratchBytes } from "../groth16/loaded-key.js";
import type { Proof, ProofResult, VerificationKey } from "../groth16/proof.js";
import { proveShare, type Share } from "../groth16/prove.js";
import { fillTable, type Table } from "../groth16/tables.js";
import { readVerificationKey, readZkey } from "../groth16/zkey.js";
import { compileKernel, createMemory, Kernel } from "../kernel/kernel.js";
import { loadVerifier, type Verifier } from "../load-verifier.js";
import { WitnessCalculator } from "../witness/calculator.js";
import { withFastRoutines } from "../witness/fast-program.js";

/** All that a thread needs to use a key. Sending it copies neither the memory nor the program. */
export interface SharedKey {
  id: number;
  memory: WebAssembly.Memory;
  key: LoadedKey;
  witnessProgram: WebAssembly.Module | undefined;
  verificationKey: VerificationKey;
}

export type Secret = { input: unknown } | { witness: Uint8Array };

export interface Timings {
  witnessMs: number;
  proveMs: number;
}

interface AttachedKey extends SharedKey {
  kernel: Kernel;
  calculator: WitnessCalculator | undefined;
  verifier?: Verifier;
}

const keys = new Map<number, AttachedKey>();
const attached = (id: number): AttachedKey => keys.get(id) as AttachedKey;

function keep(shared: SharedKey, kernel: Kernel): void {
  const { witnessProgram, key } = shared;
  const calculator = witnessProgram && new WitnessCalculator(witnessProgram);
  if (calculator && calculator.wires !== key.wires) {
    throw new ArtifactError(
      `The wasm and the zkey are from different builds: the wasm has ${calculator.wires} wires and the zkey ${key.wires}`,
    );
  }
  keys.set(shared.id, { ...shared, kernel, calculator });
}

async function compileWitnessProgram(wasm: Uint8Array): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(withFastRoutines(wasm));
  } catch (cause) {
    throw new ArtifactError("The wasm file is damaged, or is not WebAssembly", { cause });
  }
}

const TASKS = {
  async load(id: number, zkeyFile: Uint8Array, wasm: Uint8Array | undefined): Promise<SharedKey> {
    const zkey = readZkey(zkeyFile);
    const verificationKey = readVerificationKey(zkeyFile);
    const [module, witnessProgram] = await Promise.all([compileKernel(), wasm && compileWitnessProgram(wasm)]);
    const kernel = new Kernel(module, createMemory(), scratchBytes(zkey));
    const shared = { id, memory: kernel.memory, key: loadKey(kernel, zkey), witnessProgram, verificationKey };
    keep(shared, kernel);
    return shared;
  },

  async attach(shared: SharedKey): Promise<void> {
    keep(shared, new Kernel(await compileKernel(), shared.memory, scratchBytes(shared.key)));
  },

  drop(id: number): void {
    keys.delete(id);
  },

  prove(id: number, secret: Secret, share: Share): { result: ProofResult; timings: Timings } | undefined {
    const { kernel, key, calculator } = attached(id);
    const start = performance.now();
    const witness = "witness" in secret ? secret.witness : (calculator as WitnessCalculator).calculate(secret.input);
    const witnessMs = performance.now() - start;
    try {
      const result = proveShare(kernel, key, witness, share);
      return result && { result, timings: { witnessMs, proveMs: performance.now() - start - witnessMs } };
    } finally {
      witness.fill(0);
    }
  },

  fill(id: number, sum: Sum, table: Table, start: number, end: number): void {
    const { kernel, key } = attached(id);
    fillTable(kernel, key.bases[sum], table, start, end);
  },

  async verify(id: number, proof: Proof, publicSignals: readonly unknown[]): Promise<boolean> {
    const key = attached(id);
    key.verifier ??= await loadVerifier(key.verificationKey);
    return key.verifier.verify(proof, publicSignals);
  },
};

export type Tasks = typeof TASKS;
export type Request = { [Name in keyof Tasks]: [Name, ...Parameters<Tasks[Name]>] }[keyof Tasks];
export type Answer = { value: unknown } | { refusal: ErrorJson } | { fault: unknown };

/** A thread's entry file passes each message here, and posts the answer back. */
export async function answer([name, ...parameters]: Request): Promise<Answer> {
  try {
    return { value: await (TASKS[name] as (...parameters: unknown[]) => unknown)(...parameters) };
  } catch (error) {
    return error instanceof SheepskinError ? { refusal: error.toJSON() } : { fault: error };
  }
}

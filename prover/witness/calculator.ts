import { ArtifactError, RuleError } from "../errors.js";
import { ELEMENT_BYTES, readElement, SCALAR_MODULUS } from "../groth16/bn254.js";
import { type CircuitInfo, readCircuitInfo } from "./circuit-info.js";
import { ConstraintError, traceFailure } from "./failure.js";
import { parseForeignSignals } from "./foreign-signals.js";
import { type FlatSignals, parseSignals } from "./signals.js";

/** What circom 2 exports from a witness program. Values pass through one shared 32-byte slot of its memory. */
interface WitnessProgram {
  memory: WebAssembly.Memory;
  getSharedRWMemoryStart(): number;
  getFieldNumLen32(): number;
  getRawPrime(): void;
  getInputSize(): number;
  getInputSignalSize(hashHigh: number, hashLow: number): number;
  getWitnessSize(): number;
  getMessageChar(): number;
  init(sanityCheck: number): void;
  /** Setting the last input runs the circuit. */
  setInputSignal(hashHigh: number, hashLow: number, index: number): void;
  getWitness(wire: number): void;
}

const WORDS = ELEMENT_BYTES / 4;
const ASSERTION_FAILED = 4;

/** circom finds an input by the 64-bit FNV-1a hash of its name. */
function hashName(name: string): [high: number, low: number] {
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < name.length; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(name.charCodeAt(i))) * 0x100000001b3n);
  return [Number(hash >> 32n), Number(BigInt.asUintN(32, hash))];
}

/** Runs a circom 2 witness program. Each call starts from the same memory, so nothing of one reaches the next. */
export class WitnessCalculator {
  readonly wires: number;
  /** Undefined for a witness program that another tool compiled. */
  readonly info: CircuitInfo | undefined;
  readonly #program: WitnessProgram;
  readonly #slot: number;
  readonly #cleanMemory: Uint8Array;
  #reports: string[] = [];

  /** `onLog` is called with the program's memory at each `log()` of the circuit. */
  constructor(module: WebAssembly.Module, onLog?: (memory: ArrayBuffer) => void) {
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === "getSharedRWMemoryStart")) {
      throw new ArtifactError("The wasm is not a circom 2 witness program. Compile the circuit with `circom --wasm`.");
    }
    this.info = readCircuitInfo(module);
    const ignore = (): void => {};
    const runtime = {
      exceptionHandler: (code: number): never => this.#fail(code),
      printErrorMessage: (): void => this.#takeReport(),
      // A circuit's log() would print private signals.
      writeBufferMessage: onLog ? (): void => onLog(program.memory.buffer) : ignore,
      showSharedRWMemory: ignore,
      printDebug: ignore,
    };
    const { exports } = new WebAssembly.Instance(module, { runtime });
    const program: WitnessProgram = exports as unknown as WitnessProgram;
    this.#program = program;
    this.#slot = program.getSharedRWMemoryStart();
    this.wires = program.getWitnessSize();

    program.getRawPrime();
    const { buffer } = program.memory;
    if (program.getFieldNumLen32() !== WORDS || readElement(new Uint8Array(buffer, this.#slot)) !== SCALAR_MODULUS) {
      throw new ArtifactError("The witness program is for another field. Compile the circuit with `--prime bn128`.");
    }
    // The first word is the stack pointer. Signals, components and constants all lie below where it starts.
    this.#cleanMemory = new Uint8Array(buffer).slice(0, new DataView(buffer).getUint32(0, true));
  }

  /** Every wire as 32 little-endian bytes. Throws InputError for a malformed input, RuleError for one that fails. */
  calculate(input: unknown): Uint8Array {
    const signals = this.#parse(input);
    try {
      this.#run(signals);
      return this.#readWires();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      const problem = /zero/.test(error.message) ? "divide by zero, at a `\\` or a `%`" : `stop: ${error.message}`;
      throw new RuleError(`The input makes the circuit ${problem}`, { cause: error });
    } finally {
      // A failure leaves the stack unwound, and a signal assigned under an `if` would keep the last caller's value.
      new Uint8Array(this.#program.memory.buffer).set(this.#cleanMemory);
      this.#reports = [];
    }
  }

  #parse(input: unknown): FlatSignals {
    if (this.info) return parseSignals(this.info.inputs, input);
    const program = this.#program;
    const of = (name: string): number => program.getInputSignalSize(...hashName(name));
    return parseForeignSignals({ total: program.getInputSize(), of }, input);
  }

  #run(signals: FlatSignals): void {
    const program = this.#program;
    program.init(0);
    const slot = new DataView(program.memory.buffer, this.#slot, ELEMENT_BYTES);
    for (const [name, values] of signals) {
      const [high, low] = hashName(name);
      values.forEach((value, index) => {
        for (let offset = 0, rest = value; offset < ELEMENT_BYTES; offset += 8, rest >>= 64n) {
          slot.setBigUint64(offset, rest, true);
        }
        program.setInputSignal(high, low, index);
      });
    }
  }

  #readWires(): Uint8Array {
    const { getWitness, memory } = this.#program;
    const slot = new Int32Array(memory.buffer, this.#slot, WORDS);
    const words = new Int32Array(this.wires * WORDS);
    for (let wire = 0; wire < this.wires; wire++) {
      getWitness(wire);
      for (let i = 0; i < WORDS; i++) words[wire * WORDS + i] = slot[i] as number;
    }
    return new Uint8Array(words.buffer);
  }

  #takeReport(): void {
    const codes: number[] = [];
    for (let code = this.#program.getMessageChar(); code !== 0; code = this.#program.getMessageChar()) codes.push(code);
    this.#reports.push(String.fromCharCode(...codes));
  }

  #fail(code: number): never {
    if (code === ASSERTION_FAILED) throw new ConstraintError(traceFailure(this.#reports, this.info));
    throw new ArtifactError(`The witness program stopped with circom's error ${code}: it is damaged or out of memory`);
  }
}

import { basename } from "node:path";
import { ELEMENT_BYTES, elementBytes, readElements } from "../../prover/groth16/bn254.js";
import { WitnessCalculator } from "../../prover/witness/calculator.js";
import { withFastRoutines } from "../../prover/witness/fast-program.js";
import { type CacheOptions, cached } from "../build/cache.js";
import { onFreeCore } from "../build/cores.js";
import { type CompiledCircuit, compileSource, sourceOf } from "../compile/circom.js";
import type { SourceFile } from "../compile/sources.js";
import { instrument, type PlacedStatement, type Reach } from "./instrument.js";

/** An --O0 build, in which every signal is a wire. */
export interface ForgeableBuild extends Omit<CompiledCircuit, "source"> {
  statements: PlacedStatement[];
}

/** Values by wire. */
export type Overrides = ReadonlyMap<number, bigint>;

export async function compileForgeable(
  sources: SourceFile[],
  reach: Reach,
  { cache, onProgress }: CacheOptions,
): Promise<ForgeableBuild> {
  const { files, statements } = instrument(sources, reach);
  const source = sourceOf(files, { optimization: 0 });
  const main = files[0]?.name ?? "";
  const build = await cached(cache, `forge-${reach}-${basename(main, ".circom")}`, source.hash, async () => {
    onProgress?.(`Compiling ${main} with every signal kept`);
    const { source: _source, ...compiled } = await onFreeCore(() => compileSource(source));
    return compiled;
  });
  return { ...build, statements };
}

/** How each failed `===` or `assert` ends: `call $printErrorMessage; i32.const 4; return; end`. */
const GIVE_UP = Buffer.of(0x10, 0x01, 0x41, 0x04, 0x0f, 0x0b);
const NOP = 0x01;

/** A witness program that carries on past every failure. circom's `--sanity_check 0` does this only for C++. */
function withoutChecks(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const program = Buffer.from(wasm);
  for (let at = program.indexOf(GIVE_UP); at >= 0; at = program.indexOf(GIVE_UP, at)) {
    program.fill(NOP, at, at + GIVE_UP.length - 1);
  }
  return program;
}

/** circom keeps a signal as a small value, a word of flags, and a full value. This flag selects the last. */
const FULL_VALUE = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0x80);
const SIGNAL_BYTES = FULL_VALUE.length + ELEMENT_BYTES;

/** The signals follow the list of the witness's wires, which at --O0 is 0, 1, 2..., and one more word. */
function findSignals(memory: ArrayBuffer, wires: number): number {
  const list = Uint32Array.from({ length: wires }, (_, wire) => wire);
  const signalOne = Uint32Array.of(0, 0, 0x8000_0000, 1);
  const at = Buffer.from(memory).indexOf(Buffer.concat([list, signalOne].map(({ buffer }) => Buffer.from(buffer))));
  if (at < 0) throw new Error("This version of circom lays out its signals in a way that Sheepskin does not know");
  return at + list.byteLength + 4;
}

/** Makes witnesses as a cheat would: any signal may be replaced, and all that follows is worked out from the lie. */
export class Forger {
  readonly #calculator: WitnessCalculator;
  #signalsStart: number | undefined;
  #pending: [wire: number, bytes: Uint8Array][] = [];
  #once = false;

  constructor({ wasm }: ForgeableBuild) {
    const program = new WebAssembly.Module(withFastRoutines(withoutChecks(wasm)));
    this.#calculator = new WitnessCalculator(program, (memory) => this.#override(memory));
  }

  /** With `once`, the values are only what the signals hold until the circuit assigns them. */
  run(input: unknown, overrides: Overrides = new Map(), { once = false } = {}): bigint[] {
    this.#pending = [...overrides].map(([wire, value]) => [wire, Buffer.concat([FULL_VALUE, elementBytes(value)])]);
    this.#once = once;
    return readElements(this.#calculator.calculate(input));
  }

  #override(memory: ArrayBuffer): void {
    this.#signalsStart ??= findSignals(memory, this.#calculator.wires);
    if (this.#pending.length === 0) return;
    const signals = new Uint8Array(memory, this.#signalsStart);
    for (const [wire, bytes] of this.#pending) signals.set(bytes, wire * SIGNAL_BYTES);
    if (this.#once) this.#pending = [];
  }
}

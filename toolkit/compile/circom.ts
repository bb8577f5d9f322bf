import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { CIRCUIT_INFO_VERSION, type CircuitInfo } from "../../prover/witness/circuit-info.js";
import { describeCircuit, embedCircuitInfo } from "./describe.js";
import { CompileError } from "./errors.js";
import { readSources, type SourceFile, type SourceOptions } from "./sources.js";

export interface CompilerOptions {
  /** 2, the default, removes every linear constraint that it can; 0 keeps every signal. */
  optimization?: 0 | 1 | 2 | undefined;
}

export interface CompileOptions extends SourceOptions, CompilerOptions {}

/** Everything that decides what the compiler writes. */
export interface CircuitSource {
  /** The main file first, then its includes. */
  files: SourceFile[];
  compiler: string;
  flags: string[];
  /** SHA-256 of the above, in hex. It depends on no machine's paths or line ends. */
  hash: string;
}

export interface CompiledCircuit {
  r1cs: Uint8Array;
  /** The witness program, with `info` in a custom section. */
  wasm: Uint8Array<ArrayBuffer>;
  sym: string;
  info: CircuitInfo;
  /** circom's warnings, `--inspect` included, as plain text. */
  warnings: string[];
  /** The very text that was compiled, even if a file has changed since. */
  source: CircuitSource;
}

const require = createRequire(import.meta.url);

export function sourceOf(files: SourceFile[], { optimization = 2 }: CompilerOptions = {}): CircuitSource {
  const compiler = `circom2 ${require("circom2/package.json").version}`;
  const flags = [`--O${optimization}`, "--inspect"];
  const contents = files.map(({ name, text, includes }) => [name, text, includes.map(({ file }) => file)]);
  const hash = createHash("sha256").update(JSON.stringify([CIRCUIT_INFO_VERSION, compiler, flags, contents]));
  return { files, compiler, flags, hash: hash.digest("hex") };
}

/** Reads a circuit with its includes, without compiling it: enough to tell whether a build is stale. */
export function readCircuitSource(mainPath: string, options: CompileOptions = {}): CircuitSource {
  return sourceOf(readSources(mainPath, options), options);
}

const stagedName = (file: number): string => `source-${file}.circom`;

function stagedText({ text, includes }: SourceFile): string {
  return includes.reduceRight(
    (rest, { start, end, file }) => rest.slice(0, start) + stagedName(file) + rest.slice(end),
    text,
  );
}

/** Splits the compiler's output into its errors and warnings, in terms of the user's own files. */
function readReports(output: string, files: SourceFile[]): string[] {
  return stripVTControlCharacters(output)
    .replace(/"?[^\s"]*source-(\d+)\.circom"?/g, (staged, file) => files[Number(file)]?.name ?? staged)
    .replace(/^previous errors were found\s*/m, "")
    .split(/^(?=error|warning)/m)
    .map((report) => report.trim())
    .filter(Boolean);
}

/** By default V8 optimises much of the compiler that then never runs again, which doubles the cost of a small circuit. */
export const OPTIMISE_LATE = "--wasm-tiering-budget=100000000";

/** The compiler leaks descriptors and never returns memory, so each run gets a process of its own. */
function runCircom(folder: string, flags: string[]): Promise<{ failure: Error | null; output: string }> {
  const args = [OPTIMISE_LATE, require.resolve("circom2/cli.js"), stagedName(0), "--r1cs", "--wasm", "--sym", ...flags];
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd: folder, env: {}, maxBuffer: Infinity }, (failure, _stdout, output) =>
      resolve({ failure, output }),
    );
  });
}

/** Compiles a copy of the sources in one flat folder, so the compiler sees exactly what `hash` covers. */
export async function compileSource(source: CircuitSource): Promise<CompiledCircuit> {
  const { files, flags } = source;
  const folder = await mkdtemp(join(tmpdir(), "sheepskin-circom-"));
  try {
    await Promise.all(files.map((file, index) => writeFile(join(folder, stagedName(index)), stagedText(file))));
    const { failure, output } = await runCircom(folder, flags);
    const reports = readReports(output, files);
    if (failure) {
      const errors = reports.filter((report) => !report.startsWith("warning")).join("\n\n");
      throw new CompileError(`${files[0]?.name} does not compile:\n${errors || failure.message}`);
    }
    const [r1cs, wasm, sym] = await Promise.all([
      readFile(join(folder, "source-0.r1cs")),
      readFile(join(folder, "source-0_js", "source-0.wasm")),
      readFile(join(folder, "source-0.sym"), "utf8"),
    ]);
    const info = describeCircuit(files, { r1cs, wasm, sym });
    return { r1cs, wasm: embedCircuitInfo(wasm, info), sym, info, warnings: reports, source };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Compiles in memory: nothing is left on disk. Throws CompileError with the compiler's own report. */
export async function compileCircuit(mainPath: string, options: CompileOptions = {}): Promise<CompiledCircuit> {
  return compileSource(readCircuitSource(mainPath, options));
}

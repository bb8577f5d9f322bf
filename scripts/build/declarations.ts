// The types of the package's exports, in dist/types/. Only packing needs them, so `npm run build` leaves them out.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import ts from "typescript";
import { packagePath } from "../../prover/package-path.js";
import { type Files, mirrorFolder } from "../../toolkit/build/files.js";

const OUTPUT = packagePath("dist/types");
const readJson = async (name: string) => JSON.parse(await readFile(packagePath(name), "utf8"));

const [{ exports }, { compilerOptions }] = await Promise.all([readJson("package.json"), readJson("tsconfig.json")]);
const entries = Object.values<{ types?: string }>(exports).flatMap(({ types }) =>
  types ? [packagePath(types.replace("dist/types/", "").replace(/\.d\.ts$/, ".ts"))] : [],
);
const { options } = ts.convertCompilerOptionsFromJson(
  // Checking is `npm run typecheck`'s job, and would take most of the time.
  { ...compilerOptions, declaration: true, emitDeclarationOnly: true, noCheck: true, outDir: OUTPUT },
  packagePath(),
);

const files: Files = {};
const program = ts.createProgram(entries, options);
const { diagnostics } = program.emit(undefined, (path, text) => {
  files[resolve(path)] = text;
});
const faults = [...program.getOptionsDiagnostics(), ...diagnostics];
if (faults.length > 0) throw new Error(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
await mirrorFolder(OUTPUT, files);

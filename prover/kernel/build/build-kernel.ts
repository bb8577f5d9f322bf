import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import writeFileAtomic from "write-file-atomic";
import { packagePath } from "../../package-path.js";
import { fieldsSource } from "./fields.js";

const SOURCES = packagePath("prover/kernel/assembly");
// biome-ignore format: flags with their values
const FLAGS = [
  "-O3", "--noAssert", "--disableWarning", "112,201", "--runtime", "stub", "--use", "abort=", "--enable", "simd,threads",
  "--importMemory", "--noExportMemory", "--sharedMemory", "--initialMemory", "1", "--maximumMemory", "65536",
];

/** Compiles one AssemblyScript entry file against the kernel's sources. */
export async function compileAssembly(entry: string): Promise<Uint8Array> {
  const asc = await import("assemblyscript/asc");
  let wasm: Uint8Array | undefined;
  const { error, stderr } = await asc.main([entry, "--outFile", "kernel.wasm", ...FLAGS], {
    writeFile: (_name, contents) => {
      wasm = contents as Uint8Array;
    },
  });
  if (error || !wasm) throw new Error(`The kernel does not compile:\n${stderr}`, { cause: error });
  return wasm;
}

/** Writes a folder's program into a module as base64, so that Node and browsers load it alike. Skipped when up to date. */
async function buildProgram(folder: string, name: string, fields = ""): Promise<void> {
  const output = packagePath("generated", `${name}.ts`);
  const { version } = createRequire(import.meta.url)("assemblyscript/package.json");
  const hash = createHash("sha256").update(`${version} ${FLAGS} ${fields}`);
  const files = (await readdir(folder)).filter((file) => file.endsWith(".ts"));
  for (const file of files.sort()) hash.update(await readFile(`${folder}/${file}`));
  const stamp = `// Built from sources ${hash.digest("hex")}\n`;
  if (existsSync(output) && (await readFile(output, "utf8")).startsWith(stamp)) return;

  await mkdir(packagePath("generated/assembly"), { recursive: true });
  if (fields) await writeFile(packagePath("generated/assembly/fields.ts"), fields);
  const base64 = Buffer.from(await compileAssembly(`${folder}/index.ts`)).toString("base64");
  await writeFileAtomic(output, `${stamp}export const ${name.toUpperCase()}_BASE64: string = "${base64}";\n`);
}

export async function buildKernel(): Promise<void> {
  await buildProgram(SOURCES, "kernel", fieldsSource());
  await buildProgram(`${SOURCES}/witness`, "routines");
}

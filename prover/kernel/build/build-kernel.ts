import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import writeFileAtomic from "write-file-atomic";
import { packagePath } from "../../package-path.js";
import { fieldsSource } from "./fields.js";

const SOURCES = packagePath("prover/kernel/assembly");
const OUTPUT = packagePath("generated/kernel.ts");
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

/** Writes the kernel into a module as base64, so that Node and browsers load it alike. Skipped when up to date. */
export async function buildKernel(): Promise<void> {
  const fields = fieldsSource();
  const { version } = createRequire(import.meta.url)("assemblyscript/package.json");
  const hash = createHash("sha256").update(`${version} ${FLAGS} ${fields}`);
  for (const name of (await readdir(SOURCES)).sort()) hash.update(await readFile(`${SOURCES}/${name}`));
  const stamp = `// Built from sources ${hash.digest("hex")}\n`;
  if (existsSync(OUTPUT) && (await readFile(OUTPUT, "utf8")).startsWith(stamp)) return;

  await mkdir(packagePath("generated/assembly"), { recursive: true });
  await writeFile(packagePath("generated/assembly/fields.ts"), fields);
  const wasm = Buffer.from(await compileAssembly(`${SOURCES}/index.ts`));
  await writeFileAtomic(OUTPUT, `${stamp}export const KERNEL_BASE64: string = "${wasm.toString("base64")}";\n`);
}

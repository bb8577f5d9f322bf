import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";

export type Files = Record<string, string | Uint8Array>;

/** A path with forward slashes, so that hashes and source names are the same on every system. */
export function portablePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/");
}

/** Every file under a folder, sorted. Hidden ones, such as editors' lock files, are left out. */
export async function listFiles(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory() && !entry.name.startsWith("."))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

/** Readers see the old content or the new, never a part. An unchanged file is not touched. */
export async function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const bytes = Buffer.from(content);
  if (existsSync(path) && bytes.equals(await readFile(path))) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, bytes);
}

/** Makes a folder hold exactly these files, given by absolute path. */
export async function mirrorFolder(folder: string, files: Files): Promise<void> {
  const strays = (await listFiles(folder)).filter((path) => !(path in files));
  await Promise.all(strays.map((path) => rm(path, { force: true })));
  await Promise.all(Object.entries(files).map(([path, content]) => writeAtomically(path, content)));
}

// The package.json of a new project, which may have one already from `npm init` or `npm install`.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../prover/errors.js";
import { parseJson } from "../../prover/json.js";
import { packagePath } from "../../prover/package-path.js";
import { portablePath } from "../build/files.js";

type Entries = Record<string, string>;

export interface PackageFile {
  name?: string;
  scripts?: Entries;
  dependencies?: Entries;
  devDependencies?: Entries;
  [field: string]: unknown;
}

export const SCRIPTS = { start: "sheepskin dev", test: "node --test" };
/** What `npm init` writes for a test script. */
const PLACEHOLDER = /no test specified/;

async function readPackageFile(folder: string): Promise<PackageFile | undefined> {
  const path = join(folder, "package.json");
  if (!existsSync(path)) return undefined;
  const content = parseJson(await readFile(path), path);
  if (typeof content === "object" && content && !Array.isArray(content)) return content as PackageFile;
  throw new InputError(`${path} must hold a JSON object`);
}

const versionIn = (file: PackageFile | undefined, name: string): string | undefined =>
  file?.dependencies?.[name] ?? file?.devDependencies?.[name];

/** Adds the game's scripts and packages, and changes nothing that the user chose. */
export async function projectPackageFile(folder: string): Promise<PackageFile> {
  const name = basename(folder)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "");
  const file = (await readPackageFile(folder)) ?? { name: name || "game", private: true, type: "module" };
  const scripts = Object.entries(SCRIPTS).filter(
    ([key]) => !file.scripts?.[key] || PLACEHOLDER.test(file.scripts[key]),
  );
  const packages = Object.entries({
    ethers: versionIn(await readPackageFile(packagePath()), "ethers") as string,
    sheepskin: await sourceOfCopy(packagePath(), folder),
  }).filter(([key]) => !versionIn(file, key));
  return {
    ...file,
    scripts: { ...file.scripts, ...Object.fromEntries(scripts) },
    dependencies: { ...file.dependencies, ...Object.fromEntries(packages) },
  };
}

/**
 * How a project in `folder` asks npm for the Sheepskin at `copy`: as whoever installed it did, or else by its path. A
 * bare version number would fetch whatever a registry has under the name, even if this copy came from elsewhere.
 */
export async function sourceOfCopy(copy: string, folder: string): Promise<string> {
  const installer = /^(.*?)[\\/]node_modules[\\/]/.exec(copy)?.[1];
  const source = installer && versionIn(await readPackageFile(installer), "sheepskin");
  if (source && !source.startsWith("file:")) return source;
  return `file:${portablePath(folder, source ? resolve(installer, source.slice("file:".length)) : copy)}`;
}

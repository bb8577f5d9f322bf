// `sheepskin init`: copies template/ into a folder, which may be in use. No file of the user's is written over.
import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { appendFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError } from "../../prover/errors.js";
import { packagePath } from "../../prover/package-path.js";
import { listFiles, portablePath, writeAtomically } from "../build/files.js";
import { type PackageFile, projectPackageFile } from "./package-file.js";

const TEMPLATE = packagePath("toolkit/init/template");
/** npm leaves a file named .gitignore out of a package. */
const IGNORE_LIST = "gitignore";
const README = "README.md";

export interface NewProject {
  folder: string;
  /** What was written or added to. */
  files: string[];
  scripts: NonNullable<PackageFile["scripts"]>;
  /** Whether its packages resolve already, as they do in and below a folder where Sheepskin is installed. */
  installed: boolean;
}

export async function initProject(path: string): Promise<NewProject> {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError(`${path} is a file. Name a folder.`);
  }
  await mkdir(path, { recursive: true });
  const folder = realpathSync(path);
  if (folder === packagePath()) {
    throw new InputError("This is Sheepskin's own folder. Name another: `sheepskin init ../my-game`.");
  }

  const isTaken = (file: string): boolean => !!lstatSync(join(folder, file), { throwIfNoEntry: false });
  const files = (await listFiles(TEMPLATE))
    .map((file) => portablePath(TEMPLATE, file))
    .filter((file) => file !== IGNORE_LIST && !(file === README && isTaken(file)));
  const isFile = (name: string): boolean => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile() ?? false;
  const blocked = [...new Set(files.map(dirname))].filter(isFile);
  const taken = blocked.length > 0 ? blocked : files.filter(isTaken);
  if (taken.length > 0) {
    throw new InputError(`${folder} has ${taken.join(", ")} already, so nothing was written. Name another folder.`);
  }
  const packageFile = await projectPackageFile(folder);

  for (const file of files) await mkdir(dirname(join(folder, file)), { recursive: true });
  // Not copyFile, which would carry over the mode of a read-only install.
  for (const file of files) await writeFile(join(folder, file), await readFile(join(TEMPLATE, file)), { flag: "wx" });
  await addIgnores(join(folder, ".gitignore"));
  await writeAtomically(join(folder, "package.json"), `${JSON.stringify(packageFile, null, 2)}\n`);
  return {
    folder,
    files: [...files, ".gitignore", "package.json"],
    scripts: packageFile.scripts ?? {},
    installed: ["sheepskin", "ethers"].every((name) => isInstalled(folder, name)),
  };
}

async function addIgnores(path: string): Promise<void> {
  const linesOf = (text: string): string[] => text.split("\n").map((line) => line.trim());
  const present = existsSync(path) ? await readFile(path, "utf8") : "";
  const wanted = linesOf(await readFile(join(TEMPLATE, IGNORE_LIST), "utf8"));
  const missing = wanted.filter((line) => line && !linesOf(present).includes(line)).map((line) => `${line}\n`);
  await appendFile(path, [present === "" || present.endsWith("\n") ? "" : "\n", ...missing].join(""));
}

function isInstalled(folder: string, name: string): boolean {
  const places = createRequire(join(folder, "package.json")).resolve.paths(name) ?? [];
  return places.some((place) => existsSync(join(place, name)));
}

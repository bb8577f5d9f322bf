import { readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { packagePath } from "../../prover/package-path.js";
import { CompileError } from "./errors.js";
import { findIncludes, type Include, lineAt } from "./scan.js";

export interface SourceFile {
  /** Where it is on this machine. */
  path: string;
  /** The same on every machine: `circuits/move.circom`, `circomlib/circuits/bitify.circom`. */
  name: string;
  /** Whether it comes from a package rather than from the circuit's own project. */
  library: boolean;
  /** With no byte-order mark, and with LF line ends. */
  text: string;
  /** `file` is the included file's place in the list of sources. */
  includes: (Include & { file: number })[];
}

export interface SourceOptions {
  /** More folders to search for includes, before the packages. */
  includePaths?: string[] | undefined;
  /** The main file's text, for one that is not on disk. */
  mainText?: string | undefined;
}

const require = createRequire(import.meta.url);

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function readText(path: string): string {
  const bytes = readFileSync(path);
  if (bytes.includes(0)) throw new CompileError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** Where `include "path"` may lead, best first. The project's own circomlib wins, so that only one copy is used. */
function candidates(path: string, from: string, mainPath: string, includePaths: string[]): string[] {
  const packages = [
    ...(createRequire(mainPath).resolve.paths("circomlib") ?? []),
    dirname(dirname(require.resolve("circomlib/package.json"))),
  ];
  return [
    ...[dirname(from), ...includePaths].map((folder) => resolve(folder, path)),
    ...(path.startsWith("sheepskin/") ? [packagePath(path.slice("sheepskin/".length))] : []),
    ...packages.map((folder) => join(folder, path)),
    ...packages.map((folder) => join(folder, "circomlib/circuits", path)),
    packagePath("circuits/lib", path),
  ];
}

function nameFile(path: string, project: string): Pick<SourceFile, "name" | "library"> {
  const from = (folder: string): string => relative(folder, path).replaceAll(sep, "/");
  const isOwn = (name: string): boolean => !/^\.\.\/|(^|\/)node_modules\//.test(name) && !isAbsolute(name);
  if (isOwn(from(project))) return { name: from(project), library: false };
  if (isOwn(from(packagePath("circuits")))) return { name: `sheepskin/${from(packagePath())}`, library: true };
  const inPackage = /.*\/node_modules\/(.*)/.exec(path.replaceAll(sep, "/"))?.[1];
  if (inPackage) return { name: inPackage, library: true };
  return { name: isAbsolute(from(project)) ? basename(path) : from(project), library: false };
}

/** The main file, first, and every file that it includes, directly or not. Takes milliseconds. */
export function readSources(mainPath: string, { includePaths = [], mainText }: SourceOptions = {}): SourceFile[] {
  if (mainText === undefined && !isFile(mainPath)) throw new CompileError(`There is no circuit file at ${mainPath}`);
  const main = mainText === undefined ? realpathSync(mainPath) : resolve(mainPath);
  const project = basename(dirname(main)) === "circuits" ? dirname(dirname(main)) : dirname(main);
  const paths = [main];
  const sources: SourceFile[] = [];
  // The loop also reaches the paths that it adds.
  for (const path of paths) {
    const text = (path === main ? mainText : undefined) ?? readText(path);
    const named = nameFile(path, project);
    const includes = findIncludes(text).map((include) => {
      const found = candidates(include.path, path, main, includePaths).find(isFile);
      if (!found) {
        throw new CompileError(
          `${named.name}:${lineAt(text, include.start)} includes ${JSON.stringify(include.path)}, which is not ` +
            "beside it, in node_modules, in circomlib or in Sheepskin's circuits/lib",
        );
      }
      const real = realpathSync(found);
      if (!paths.includes(real)) paths.push(real);
      return { ...include, file: paths.indexOf(real) };
    });
    sources.push({ path, ...named, text, includes });
  }
  return sources;
}

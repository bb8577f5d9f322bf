import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { verifierName } from "../../prover/deployment/plan.js";
import { SheepskinError } from "../../prover/errors.js";
import { packagePath } from "../../prover/package-path.js";
import { maskText } from "../compile/scan.js";

export interface Project {
  /** Holds `.sheepskin/`, `keys/` and `deployments/`. */
  root: string;
  /** Holds `circuits/` and `contracts/`: the root, or this package where the root has no circuits. */
  sources: string;
  /** Whether the sources are Sheepskin's own games. */
  bundled: boolean;
  /** Where compiler output is kept. */
  cache: string;
}

export function findProject(folder = "."): Project {
  const root = realpathSync(resolve(folder));
  const sources = circomFiles(root).length > 0 ? root : packagePath();
  return { root, sources, bundled: sources === packagePath(), cache: join(root, ".sheepskin", "cache") };
}

function circomFiles(root: string): string[] {
  const folder = join(root, "circuits");
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(".circom") && !name.startsWith(".")).sort();
}

export function circuitPath({ sources }: Project, name: string): string {
  return join(sources, "circuits", `${name}.circom`);
}

/** The files in circuits/ that have a main component. The others are templates for those to include. */
export function circuitNames(project: Project): string[] {
  const names = circomFiles(project.sources)
    .map((file) => basename(file, ".circom"))
    .filter((name) => {
      const text = readFileSync(circuitPath(project, name), "utf8");
      // Text in another encoding is let through for the compiler to refuse, rather than passed over in silence.
      return text.includes("\0") || /\bcomponent\s+main\b/.test(maskText(text));
    });
  for (const name of names) {
    if (!/^[A-Za-z][\w-]*$/.test(name)) {
      const rule =
        "start with a letter and go on with letters, digits, - or _, as it also names a contract and a route";
      throw new SheepskinError("bad_project", `Rename circuits/${name}.circom: a circuit's name must ${rule}`);
    }
    const twin = names.find((other) => other !== name && verifierName(other) === verifierName(name));
    if (twin) {
      throw new SheepskinError("bad_project", `Rename ${name} or ${twin}: both would have a ${verifierName(name)}`);
    }
  }
  return names;
}

/** Checks names that a user typed, which may be paths as a shell completes them. None means all. */
export function selectCircuits(project: Project, wanted: string[] = []): string[] {
  const names = circuitNames(project);
  if (wanted.length === 0 && names.length > 0) return names;
  if (wanted.length === 0) throw new SheepskinError("bad_project", "No file in circuits/ has a `component main`");
  const selected = wanted.map((typed) => {
    const name = names.find((name) => [name, `${name}.circom`].includes(typed) || isFileOf(project, name, typed));
    if (name) return name;
    const known = `${project.bundled ? "The bundled" : "This project's"} circuits are: ${names.join(", ") || "none"}`;
    const hint = existsSync(circuitPath(project, typed)) ? " (its file has no `component main`)" : "";
    throw new SheepskinError("unknown_circuit", `There is no circuit named ${typed}${hint}. ${known}`);
  });
  return [...new Set(selected)];
}

function isFileOf(project: Project, name: string, typed: string): boolean {
  return existsSync(typed) && realpathSync(typed) === realpathSync(circuitPath(project, name));
}

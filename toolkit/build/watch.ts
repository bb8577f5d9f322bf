import { once } from "node:events";
import { basename, join, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { readCircuitSource } from "../compile/circom.js";
import { circuitNames, circuitPath, type Project } from "./project.js";

// Editors save in several steps, and chokidar drops a file's further events for 50 ms after one.
const SETTLE_MS = 80;
const WATCHED = ["circuits", "contracts", "keys", "deploy.json"];

export interface Watcher {
  close(): Promise<void>;
}

/**
 * Runs `onChange` now, and again after edits to a project, never twice at once. Edits made while it runs lead to one
 * more run. It must not reject.
 */
export async function watchProject(project: Project, onChange: () => Promise<void>): Promise<Watcher> {
  // The root is watched, rather than the paths in it, because those may not exist yet.
  const wanted = new Set(WATCHED.map((name) => join(project.sources, name)));
  const isWanted = (path: string): boolean =>
    [...wanted].some((other) => (path + sep).startsWith(other + sep) || other.startsWith(path + sep));
  const watcher = watch(project.sources, { ignoreInitial: true, ignored: (path) => !isWanted(path) });
  const followIncludes = (): void => {
    for (const path of includedFiles(project).filter((path) => !isWanted(path))) {
      wanted.add(path);
      watcher.add(path);
    }
  };

  let queued = false;
  let running = Promise.resolve();
  const run = (delayMs: number): void => {
    if (queued) return;
    queued = true;
    running = running.then(async () => {
      await sleep(delayMs);
      queued = false;
      followIncludes();
      await onChange();
    });
  };
  await once(watcher, "ready");
  watcher.on("all", (_event, path) => basename(path).startsWith(".") || run(SETTLE_MS));
  run(0);
  await running;
  return { close: () => watcher.close() };
}

/** A circuit may include the project's own files from outside circuits/. A broken one is left for the build to report. */
function includedFiles(project: Project): string[] {
  const filesOf = (name: string): string[] => {
    try {
      return readCircuitSource(circuitPath(project, name)).files.flatMap((file) => (file.library ? [] : [file.path]));
    } catch {
      return [];
    }
  };
  try {
    return circuitNames(project).flatMap(filesOf);
  } catch {
    return [];
  }
}

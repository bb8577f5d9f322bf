import { readdir } from "node:fs/promises";

export type Figures = Record<string, number | string>;
export type Suite = () => Promise<Figures>;

const SUFFIX = ".bench.js";

/** The suites in a folder, by name. Each is imported only when it runs. */
export async function findSuites(folder: URL): Promise<Map<string, Suite>> {
  const files = (await readdir(folder)).filter((file) => file.endsWith(SUFFIX)).sort();
  return new Map(
    files.map((file) => [
      file.slice(0, -SUFFIX.length),
      async () => (await import(new URL(file, folder).href)).default(),
    ]),
  );
}

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("sheepskin/package.json"));

/** A path inside this package, the same whether the caller runs from source or from dist/. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

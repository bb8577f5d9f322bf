// `npm run build`: everything that a checkout generates, in the order in which the parts need each other.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { packagePath } from "../prover/package-path.js";

/** Strips types from each room into dist/. Worker threads and the CLI run from there. */
async function transpile(rooms: string[]): Promise<void> {
  const paths = await Promise.all(
    rooms.map(async (room) => {
      const names = await readdir(packagePath(room), { recursive: true });
      return names.map((name) => join(packagePath(room), name));
    }),
  );
  await build({
    entryPoints: paths.flat().filter((path) => /(?<!\.d)\.ts$/.test(path) && !/kernel.assembly/.test(path)),
    outbase: packagePath(),
    outdir: packagePath("dist"),
    format: "esm",
    target: "node20",
  });
}

await transpile(["prover", "scripts"]);

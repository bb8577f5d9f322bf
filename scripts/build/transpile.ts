import { build } from "esbuild";
import { packagePath } from "../../prover/package-path.js";
import { listFiles, mirrorFolder, portablePath } from "../../toolkit/build/files.js";

// AssemblyScript, the build itself, and the project that `init` copies are not run from dist/.
const NOT_RUN =
  /^(prover\/kernel\/(assembly|build)\/|generated\/assembly\/|scripts\/build[./]|toolkit\/init\/template\/)|\.d\.ts$/;

/** Strips types from a room into dist/, where worker threads and the CLI run from. */
export async function transpile(room: string): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: (await listFiles(packagePath(room))).filter(
      (path) => path.endsWith(".ts") && !NOT_RUN.test(portablePath(packagePath(), path)),
    ),
    outbase: packagePath(),
    outdir: packagePath("dist"),
    format: "esm",
    target: "node20",
    write: false,
  });
  const files = Object.fromEntries(outputFiles.map(({ path, contents }) => [path, contents]));
  await mirrorFolder(packagePath("dist", room), files);
}

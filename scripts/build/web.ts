import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "esbuild";
import { sha256 } from "../../prover/artifacts/digest.js";
import { packagePath } from "../../prover/package-path.js";
import { type Files, listFiles, mirrorFolder, writeAtomically } from "../../toolkit/build/files.js";

const OUTPUT = packagePath("dist/web/public");
const STAMP = packagePath("generated/web.json");
/** What decides the bundle without being in it. The lock file stands for all of node_modules. */
const SETTINGS = ["scripts/build/web.ts", "web/tsconfig.json", "package-lock.json"];

/** Bundles the web app, unless its sources and its output are as the last build left them. */
export async function buildWeb(onProgress: (message: string) => void): Promise<void> {
  const last = await readFile(STAMP, "utf8")
    .then(JSON.parse)
    .catch(() => undefined);
  if (last && last.hash === (await hashWithOutput(last.sources))) return;

  onProgress("Bundling the web app");
  const { outputFiles, metafile } = await build({
    absWorkingDir: packagePath(),
    entryPoints: ["web/main.tsx", "web/main.css", "web/proving/worker.ts", "web/index.html", "web/logo.svg"],
    entryNames: "[name]",
    outdir: OUTPUT,
    loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    legalComments: "none",
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs);
  const files: Files = { [join(OUTPUT, "licenses.txt")]: await licensesOf(inputs) };
  for (const { path, contents } of outputFiles) {
    files[path] = contents;
    if (/\.(js|css)$/.test(path)) files[`${path}.gz`] = await promisify(gzip)(contents);
  }
  await mirrorFolder(OUTPUT, files);
  const sources = [...SETTINGS, ...inputs.filter((path) => !path.includes("node_modules/"))];
  await writeAtomically(STAMP, JSON.stringify({ sources, hash: await hashWithOutput(sources) }));
}

async function hashWithOutput(sources: string[]): Promise<string> {
  const paths = [...sources.map((path) => packagePath(path)), ...(await listFiles(OUTPUT))];
  const hashes = await Promise.all(paths.map((path) => readFile(path).then(sha256, () => "missing")));
  return sha256(hashes.join());
}

/** The bundle is a copy of these packages, so their notices travel with it. */
async function licensesOf(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map(async (folder) => {
    const read = (name: string): Promise<string> => readFile(packagePath(folder, name), "utf8");
    const { name, version, license } = JSON.parse(await read("package.json"));
    const texts = (await readdir(packagePath(folder))).filter((file) => /^licen[cs]e/i.test(file)).map(read);
    return [`${name} ${version} (${license})`, ...(await Promise.all(texts))].join("\n\n");
  });
  return (await Promise.all(notices)).join(`\n\n${"-".repeat(80)}\n\n`);
}

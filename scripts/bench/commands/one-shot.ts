import { createRequire } from "node:module";
import { join } from "node:path";
import { ARTIFACT_FILES } from "../../../prover/artifacts/manifest.js";
import { writeAtomically } from "../../../toolkit/build/files.js";
import { progress } from "../../cli/output.js";
import { inScratchFolder, sampleSource } from "../samples.js";
import type { Figures } from "../suites.js";
import { comparison, race, rounded, timed } from "../timing.js";
import { node, sheepskin } from "./processes.js";

const SAMPLES = ["poseidon1", "eddsa", "sha256x1", "poseidon270"];
const SNARKJS = join(createRequire(import.meta.url).resolve("snarkjs"), "../cli.cjs");

/** A project that holds one sample circuit and an input for it. */
async function writeSampleProject(root: string, name: string): Promise<void> {
  const { source, input } = await sampleSource(name);
  await writeAtomically(join(root, "circuits", `${name}.circom`), source.files[0]?.text ?? "");
  const json = JSON.stringify(input, (_, value) => (typeof value === "bigint" ? `${value}` : value));
  await writeAtomically(join(root, "input.json"), json);
}

async function measure(root: string, name: string): Promise<Figures> {
  await writeSampleProject(root, name);
  const buildMs = await timed(() => sheepskin(root, "build"))();
  const [{ constraints, folder }] = JSON.parse(await sheepskin(root, "build", "--json")).circuits;
  const [zkey, wasm] = [join(folder, ARTIFACT_FILES.zkey), join(folder, ARTIFACT_FILES.wasm)];
  const fullProve = ["groth16", "fullprove", "input.json", wasm, zkey, "proof.json", "public.json"];
  const { byName, byFiles, snarkjs } = await race(
    {
      byName: timed(() => sheepskin(root, "prove", name, "input.json")),
      // This form also verifies its proof, which snarkjs does not.
      byFiles: timed(() => sheepskin(root, "prove", "--zkey", zkey, "--wasm", wasm, "input.json")),
      snarkjs: timed(() => node(root, SNARKJS, ...fullProve)),
    },
    constraints > 10_000 ? 1 : 5,
    1,
  );
  return {
    [`${name}.constraints`]: constraints,
    [`${name}.firstBuildMs`]: rounded(buildMs),
    ...comparison(`${name}.prove`, { ours: byName, snarkjs } as Record<string, number>),
    ...comparison(`${name}.proveFiles`, { ours: byFiles, snarkjs } as Record<string, number>),
  };
}

/** A first `build`, then `prove` beside `snarkjs groth16 fullprove` on the same files. */
export async function oneShot(): Promise<Figures> {
  const figures: Figures = {};
  for (const name of SAMPLES) {
    progress(`Building and proving ${name}`);
    Object.assign(figures, await inScratchFolder((root) => measure(root, name)));
  }
  return figures;
}

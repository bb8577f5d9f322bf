import { Command } from "commander";
import { toCalldata } from "../../prover/groth16/proof.js";
import { progress, report } from "../cli/output.js";

interface Artifacts {
  zkey: Uint8Array;
  wasm: Uint8Array<ArrayBuffer>;
}

async function prove(inputPath: string, readArtifacts: () => Promise<Artifacts>): Promise<void> {
  const [{ readJsonFile }, { loadProver }, { namePublicSignals, readCircuitInfo }] = await Promise.all([
    import("../cli/read-file.js"),
    import("../../prover/index.js"),
    import("../../prover/witness/circuit-info.js"),
  ]);
  const input = await readJsonFile(inputPath);
  const { zkey, wasm } = await readArtifacts();
  const prover = await loadProver({ zkey, wasm });
  const result = await prover.prove(input as object);
  const info = readCircuitInfo(await WebAssembly.compile(wasm));
  const signals = info && namePublicSignals(info, result.publicSignals);
  const answer = { proof: result.proof, publicSignals: result.publicSignals, signals, calldata: toCalldata(result) };
  progress("Proved and verified");
  // The proof is the result, so `> proof.json` gives a usable file with or without --json.
  report(answer, JSON.stringify(answer, null, 2));
}

const command = new Command("prove")
  .description("prove an input, and print the proof, its public signals and its calldata")
  .usage("<circuit> <input.json>\n       sheepskin prove --zkey <file> --wasm <file> <input.json>")
  .argument("[circuit]", "the name of a file in circuits/, which is built first if it is stale")
  .argument("[input.json]", "signals by name, or - for standard input")
  .option("--zkey <file>", "any BN254 Groth16 proving key, in place of a circuit")
  .option("--wasm <file>", "the witness program that goes with --zkey")
  .action(async (first: string | undefined, second: string | undefined, files: { zkey?: string; wasm?: string }) => {
    const { zkey, wasm } = files;
    if (first && second && !zkey && !wasm) {
      return prove(second, async () => (await import("../cli/project.js")).builtCircuit(first));
    }
    if (first && !second && zkey && wasm) {
      const { readUserFile } = await import("../cli/read-file.js");
      return prove(first, async () => ({ zkey: await readUserFile(zkey), wasm: await readUserFile(wasm) }));
    }
    command.error("error: give a circuit and an input file, or --zkey, --wasm and an input file");
  });

export default command;

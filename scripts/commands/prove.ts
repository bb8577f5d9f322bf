import { Command } from "commander";
import type { KeySource } from "../cli/prove.js";

async function prove(source: KeySource, inputPath: string): Promise<void> {
  await (await import("../cli/prove.js")).proveOnce(source, inputPath);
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
    if (first && second && !zkey && !wasm) return prove({ circuit: first }, second);
    if (first && !second && zkey && wasm) return prove({ zkey, wasm }, first);
    command.error("error: give a circuit and an input file, or --zkey, --wasm and an input file");
  });

export default command;

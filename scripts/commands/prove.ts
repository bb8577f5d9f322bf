import { Command } from "commander";

const command = new Command("prove")
  .description("prove an input, and print the proof, its public signals and its calldata")
  .usage("<circuit> <input.json>\n       sheepskin prove --zkey <file> --wasm <file> <input.json>")
  .argument("[circuit]", "the name of a file in circuits/, which is built first if it is stale")
  .argument("[input.json]", "signals by name, or - for standard input")
  .option("--zkey <file>", "any BN254 Groth16 proving key, in place of a circuit")
  .option("--wasm <file>", "the witness program that goes with --zkey")
  .action(async (first: string | undefined, second: string | undefined, files: { zkey?: string; wasm?: string }) => {
    const { zkey, wasm } = files;
    const { proveCircuit, proveWithFiles } = await import("../cli/prove.js");
    if (first && second && !zkey && !wasm) return proveCircuit(first, second);
    if (first && !second && zkey && wasm) return proveWithFiles(zkey, wasm, first);
    command.error("error: give a circuit and an input file, or --zkey, --wasm and an input file");
  });

export default command;

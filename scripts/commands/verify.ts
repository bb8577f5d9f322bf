import { Command } from "commander";
import { report } from "../cli/output.js";

const command = new Command("verify")
  .description("check a proof; the exit status is 0 only if it is valid")
  .usage("<circuit> <proof.json> [public.json]\n       sheepskin verify --vkey <file> <proof.json> [public.json]")
  .argument("[circuit]", "the name of a file in circuits/")
  .argument("[proof.json]", "what `prove` or the service gave, or - for standard input")
  .argument("[public.json]", "the public signals, where they are in a file of their own, as snarkjs writes them")
  .option("--vkey <file>", "any BN254 Groth16 verification key, in place of a circuit")
  .action(async () => {
    const { vkey } = command.opts<{ vkey?: string }>();
    const [name, proofPath, publicPath, extra] = vkey ? [vkey, ...command.args] : command.args;
    if (!name || !proofPath || extra) {
      return command.error("error: give a circuit and a proof file, or --vkey and a proof file");
    }
    const [{ readJsonFile }, { judgeProofFile, readProofFile }] = await Promise.all([
      import("../cli/read-file.js"),
      import("../cli/proof-file.js"),
    ]);
    const file = await readProofFile(proofPath, publicPath);
    const circuit = vkey ? undefined : await (await import("../cli/project.js")).builtCircuit(name);
    const reason = await judgeProofFile(file, circuit?.verificationKey ?? (await readJsonFile(name)), circuit);
    if (reason) process.exitCode = 1;
    report({ valid: !reason, reason }, reason ? `invalid: ${reason}` : "valid");
  });

export default command;

import { Command, Option } from "commander";
import type { Project } from "../../toolkit/build/project.js";
import type { Contribution } from "../../toolkit/ceremony/contributions.js";
import type { Ptau, PtauOptions } from "../../toolkit/ceremony/ptau.js";
import { isPublished, publishedName } from "../../toolkit/ceremony/published-ptau.js";
import { progress as onProgress, report } from "../cli/output.js";

const ptauOption = (): Option => new Option("--ptau <path or URL>", "the powers of tau");
const hashOption = (): Option => new Option("--ptau-hash <hash>", "accept an unpublished ptau with this BLAKE2b-512");

async function select(typed: string): Promise<[Project, string]> {
  const { findProject, selectCircuits } = await import("../../toolkit/build/project.js");
  const project = findProject();
  return [project, selectCircuits(project, [typed])[0] as string];
}

/** Prints a step's result: its ptau and contributions, where it has them, and then what to do next. */
function show<Result extends { ptau?: Ptau; contributions?: Contribution[] }>(
  result: Result,
  conclusion: string,
): void {
  const { ptau, contributions = [] } = result;
  const lines = contributions.flatMap(({ name, hash, beacon }, index) => [
    `${index + 1}. ${beacon ? `Beacon ${beacon.value} from ` : ""}${name}`,
    `   ${hash}`,
  ]);
  const published = ptau && isPublished(ptau);
  if (ptau) {
    const own = `not a published file, so its makers together could forge proofs\n   ${ptau.hash}`;
    lines.unshift(`Powers of tau: ${published ? publishedName(ptau.power) : own}`);
  }
  report({ ...result, ptau: ptau && { ...ptau, published } }, [...lines, "", conclusion].join("\n"));
}

const start = new Command("start")
  .description("make a circuit's first key, for the first contributor")
  .argument("<circuit>", "the name of a file in circuits/")
  .addOption(ptauOption())
  .addOption(hashOption())
  .action(async (circuit: string, options: PtauOptions) => {
    const { startCeremony } = await import("../../toolkit/ceremony/start.js");
    const result = await startCeremony(...(await select(circuit)), { ...options, onProgress });
    show(result, `Send ${result.file} to the first contributor, who runs \`sheepskin ceremony contribute\` on it.`);
  });

const contribute = new Command("contribute")
  .description("mix a fresh secret into a key; it needs only the key")
  .argument("<input.zkey>", "the key that you were sent")
  .argument("[output.zkey]", "where to write; by default beside the input, with the next number")
  .requiredOption("--name <name>", "your name in the transcript")
  .action(async (input: string, output: string | undefined, { name }: { name: string }) => {
    const { contribute } = await import("../../toolkit/ceremony/contribute.js");
    const result = await contribute(input, { name, output, onProgress });
    show(result, `Wrote ${result.file}. Send it on, and publish the last hash: it shows that you took part.`);
  });

const beacon = new Command("beacon")
  .description("end a ceremony with public randomness, verify it, and keep its key in keys/")
  .argument("<circuit>", "the name of a file in circuits/")
  .argument("[last.zkey]", "the last contributor's key; by default the latest in ceremonies/<circuit>/")
  .requiredOption("--value <hex>", "32 bytes or more that nobody could know while contributing")
  .requiredOption("--source <text>", 'where to look the value up, such as "Ethereum block 25000000"')
  .addOption(ptauOption())
  .action(async (circuit: string, file: string | undefined, options: { value: string; source: string }) => {
    const { finishCeremony } = await import("../../toolkit/ceremony/beacon.js");
    const result = await finishCeremony(...(await select(circuit)), { ...options, file, onProgress });
    show(result, `Builds now use the key in ${result.folder}. It cannot be made again: commit that folder.`);
  });

const verify = new Command("verify")
  .description("check a key against the circuit's source, the ptau and every contribution")
  .argument("<circuit>", "the name of a file in circuits/")
  .argument("[key.zkey]", "by default the finished key, or the latest in ceremonies/<circuit>/")
  .option("--expect <hash...>", "contributions that the key must hold")
  .addOption(ptauOption())
  .addOption(hashOption())
  .action(async (circuit: string, file: string | undefined, options: PtauOptions) => {
    const { verifyCeremony } = await import("../../toolkit/ceremony/verify.js");
    const result = await verifyCeremony(...(await select(circuit)), { ...options, file, onProgress });
    const state = result.finished ? "is valid and finished" : "is valid so far, and not for use before its beacon";
    show(result, `${result.file} ${state}.`);
  });

export default new Command("ceremony")
  .description("make production keys with several people, one honest one of whom is enough")
  .addCommand(start)
  .addCommand(contribute)
  .addCommand(beacon)
  .addCommand(verify);

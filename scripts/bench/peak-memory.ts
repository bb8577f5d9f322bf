// Prints the most resident memory, in MB, of a warm prover under load. Its arguments are a zkey and a wtns file.
import { readFile } from "node:fs/promises";
import { loadProver } from "../../prover/index.js";

const [zkey = "", wtnsPath = ""] = process.argv.slice(2);
const [prover, wtns] = await Promise.all([loadProver({ zkey }), readFile(wtnsPath)]);
await prover.warm();
await Promise.all(Array.from({ length: 4 }, () => prover.proveWitness(wtns)));
console.log(Math.round(process.resourceUsage().maxRSS / 1024));

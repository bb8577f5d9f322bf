import { dirname } from "node:path";
import { checkCircuit } from "../../../toolkit/check/check.js";
import { readCircuitSource } from "../../../toolkit/compile/circom.js";
import { writeProject } from "../../support/circom-project.js";

/** Checks a main file. Its first line is taken, so that a template's body starts on line 2. */
export function checkSource(text: string, input: object, includes = ["comparators"]) {
  const head = `pragma circom 2.2.0; ${includes.map((name) => `include "${name}.circom";`).join(" ")}`;
  const path = writeProject({ "main.circom": `${head} ${text}` });
  return checkCircuit(readCircuitSource(path), input, { cache: `${dirname(path)}/cache` });
}

/** One statement a line. */
export const checkBody = (body: string[], input: object, includes?: string[]) =>
  checkSource(`template Main() {\n${body.join(";\n")};\n}\ncomponent main = Main();`, input, includes);

import { dirname } from "node:path";
import { expect } from "vitest";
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

export const IO = "signal input a, b; signal output out";
export const DIVISION = [IO, "signal q <-- a \\ b", "signal rest <-- a % b", "a === q * b + rest", "out <== rest"];
export const BYTES = ["_ <== Num2Bits(8)(q)", "_ <== Num2Bits(8)(rest)"];
export const MAXIMUM = [IO, "signal more <-- a > b", "out <== b + more * (a - b)"];
export const input = { a: 17, b: 5 };

export async function expectOneFault(body: string[], freeSignals: string[]) {
  const { faults } = await checkBody(body, input);
  expect(faults.map(({ zeroed, free }) => [zeroed, free.map(({ name }) => name)])).toEqual([[false, freeSignals]]);
}

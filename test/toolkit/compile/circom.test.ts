import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { namePublicSignals, readCircuitInfo } from "../../../prover/witness/circuit-info.js";
import { compileCircuit, readCircuitSource } from "../../../toolkit/compile/circom.js";
import { findDefinitions } from "../../../toolkit/compile/scan.js";
import { writeProject } from "../../support/circom-project.js";

const MAIN = `pragma circom 2.2.0;
include "parts/square.circom";
include "circomlib/circuits/bitify.circom";
include "comparators.circom";
// include "absent.circom";
bus Point() { signal x; signal tags[2]; }
template Main() {
  signal input secret;
  signal input grid[2][3];
  input Point() points[2];
  signal output out[2];
  out[0] <== Square()(secret);
  out[1] <== IsZero()(grid[1][2]);
}
component main {public [grid]} = Main();
`;
const SQUARE = `pragma circom 2.2.0;
template Square() { signal input in; signal output out <== in * in; }
`;
const project = (main = MAIN, square = SQUARE) =>
  writeProject({ "circuits/main.circom": main, "circuits/parts/square.circom": square });

describe("compileCircuit", () => {
  it("describes the circuit inside its wasm, with no path of this machine", async () => {
    const path = project();
    const { info, wasm, warnings } = await compileCircuit(path);
    expect(info.inputs).toEqual([
      { name: "grid", dimensions: [2, 3], public: true },
      { name: "secret", dimensions: [], public: false },
      {
        name: "points",
        dimensions: [2],
        public: false,
        fields: [
          { name: "x", dimensions: [] },
          { name: "tags", dimensions: [2] },
        ],
      },
    ]);
    expect(info.constraints).toBe(3);
    expect(info.publicSignals.slice(0, 4)).toEqual(["out[0]", "out[1]", "grid[0][0]", "grid[0][1]"]);
    expect(namePublicSignals(info, [..."abcdefgh"])).toEqual({ out: [..."ab"], grid: [[..."cde"], [..."fgh"]] });
    expect(Object.values(info.definitions).map(({ file, library }) => [file, library])).toEqual([
      ["circuits/main.circom", false],
      ["circuits/parts/square.circom", false],
      ["circomlib/circuits/comparators.circom", true],
    ]);
    expect(readCircuitInfo(new WebAssembly.Module(wasm))).toEqual(info);
    expect(Buffer.from(wasm).includes(dirname(path))).toBe(false);
    expect(warnings.join()).toContain("points[0].x does not appear in any constraint");
  });

  it("gives the same bytes for a copy elsewhere, saved with a byte-order mark and CRLF", async () => {
    const asSaved = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
    const clean = await compileCircuit(project());
    const saved = await compileCircuit(project(asSaved(MAIN), asSaved(SQUARE)));
    expect(saved.source.hash).toBe(clean.source.hash);
    expect(saved.r1cs).toEqual(clean.r1cs);
    expect(saved.wasm).toEqual(clean.wasm);
  });

  it("reports an error by the user's file and line, in plain text", async () => {
    const error = await compileCircuit(project(MAIN, SQUARE.replace("in * in", "in * in * in"))).catch((e) => e);
    expect(error.code).toBe("compile_failed");
    expect(error.message).toMatch(/Non quadratic constraints[\s\S]*circuits\/parts\/square.circom:2:/);
    expect(error.message).not.toContain("\x1b");
    expect(error.message).not.toContain("source-");
  });
});

describe("readCircuitSource", () => {
  it("changes its hash with an included file or a flag", () => {
    const hashes = [
      readCircuitSource(project()),
      readCircuitSource(project(MAIN, SQUARE.replace("in * in", "in * in + 1"))),
      readCircuitSource(project(), { optimization: 0 }),
    ].map(({ hash }) => hash);
    expect(new Set(hashes).size).toBe(3);
  });

  it("prefers the project's own circomlib, however it is spelt", () => {
    const path = writeProject({
      "circuits/a.circom": `include "gates.circom"; include "circomlib/circuits/gates.circom";
        include "../node_modules/circomlib/circuits/gates.circom";`,
      "node_modules/circomlib/circuits/gates.circom": "// mine",
    });
    expect(readCircuitSource(path).files.slice(1)).toMatchObject([
      { name: "circomlib/circuits/gates.circom", text: "// mine" },
    ]);
  });

  it("names a missing file, a missing include and a UTF-16 file", () => {
    expect(() => readCircuitSource("absent.circom")).toThrow("There is no circuit file at absent.circom");
    expect(() => readCircuitSource(project(MAIN.replace("// include", "include")))).toThrow(
      'circuits/main.circom:5 includes "absent.circom"',
    );
    const utf16 = writeProject({ "a.circom": Buffer.from(`\ufeff${MAIN}`, "utf16le") });
    expect(() => readCircuitSource(utf16)).toThrow("Save it as UTF-8");
  });
});

it("finds statements and their rules past loops, tags, strings and comments", () => {
  const [definition] = findDefinitions(`/* template Fake() { a === b; } */
    template parallel Real(n) {
      signal input {binary} a; log("; // rule: no");
      for (var i = 0; i < f(n); i++) if (i) a === 1; // rule: one
      else {
        // rule: two
        a *
          a === 2;
      }
      a === 3;
    }`);
  expect(definition!.name).toBe("Real");
  expect(definition!.statements.map(({ line, endLine, text, rule }) => [line, endLine, text, rule])).toEqual([
    [3, 3, "signal input {binary} a", undefined],
    [3, 3, 'log(" ")', undefined],
    [4, 4, "a === 1", "one"],
    [7, 8, "a * a === 2", "two"],
    [10, 10, "a === 3", undefined],
  ]);
});

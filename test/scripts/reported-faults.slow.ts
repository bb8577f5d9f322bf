// Faults that people report against other tools, each held against the library, the command line and REST alike.
// Those of ptau files and contributions are in toolkit/ceremony/, and those of circuit tests in toolkit/testing/.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { sha256 } from "../../prover/artifacts/digest.js";
import { loadProver, SCALAR_MODULUS as r } from "../../prover/index.js";
import { packagePath } from "../../prover/package-path.js";
import { buildCircuit } from "../../toolkit/build/build-circuit.js";
import { keepKey } from "../../toolkit/build/kept-keys.js";
import { findProject } from "../../toolkit/build/project.js";
import { TestChain } from "../../toolkit/chain/test-chain.js";
import { outputOf, run, sheepskin } from "../support/cli.js";
import { SPLIT_INPUT, sampleProject, save, splitCircuit, withoutContribution } from "../support/sample-project.js";
import { openService } from "../support/service.js";
import { verifiesWithSnarkjs } from "../support/snarkjs.js";

const root = sampleProject({ "circuits/other.circom": splitCircuit(2) });
const project = findProject(root);
const [split, other] = await Promise.all([buildCircuit(project, "split"), buildCircuit(project, "other")]);
const prover = await loadProver({ ...split, threads: 1, tableBudgetBytes: 0 });
const service = await openService({}, { circuits: [split] });
afterAll(() => Promise.all([prover.close(), service.close()]));
const verifier = (await (await TestChain.start([], project)).deployVerifier("split")).getFunction("verifyProof");

const asAnswer = (error: any) => ({ error: error.toJSON() });

async function command(...args: string[]) {
  const { status, stdout } = await sheepskin(root, ...args, "--json");
  const answer = JSON.parse(stdout);
  expect(status).toBe(answer.error || answer.valid === false ? 1 : 0);
  return answer;
}

/** What the library, the command line and REST each answer to this JSON text. */
function proveEverywhere(text: string) {
  return Promise.all([
    prover.prove(JSON.parse(text)).catch(asAnswer),
    command("prove", "split", save(root, "input.json", text)),
    service.call("/v1/circuits/split/prove", `{"input":${text}}`).then(({ body }) => body),
  ]);
}

function verifyEverywhere(proof: any, publicSignals: unknown[]) {
  return Promise.all([
    prover.verify(proof, publicSignals as string[]).then((valid) => ({ valid }), asAnswer),
    command("verify", "split", save(root, "proof.json", JSON.stringify({ proof, publicSignals }))),
    service.call("/v1/circuits/split/verify", { proof, publicSignals }).then(({ body }) => body),
  ]);
}

const thrice = (answer: object) => [answer, answer, answer];
const refusal = (message: RegExp, more = {}) => ({ error: { message: expect.stringMatching(message), ...more } });
const withSalt = (salt: string) => `{"total":21,"parts":[3,7],"salt":${salt}}`;
/** Its last public signal is 0, so that leaving it out changes no sum. */
const honest = (await service.call("/v1/circuits/split/prove", { input: { total: 0, parts: [0, 7], salt: 5 } })).body;

describe("an input", () => {
  test.each([
    ["9007199254740993", /put it in quotes/],
    [`"${r}"`, /too large/],
    ["-1", /negative/],
    ['""', /empty string/],
    ["true", /is a boolean/],
  ])("with a salt of %s is refused by name (circom#217, 0xFable#71)", async (salt, message) => {
    const expected = refusal(message, { code: "invalid_input", signal: "salt" });
    expect(await proveEverywhere(withSalt(salt))).toMatchObject(thrice(expected));
  });

  test.each([
    ["{}", /lacks total, parts\[2\], salt/],
    ['{"total":21,"parts":[3,7],"slat":1}', /lacks salt and has the unknown signal "slat"; expected \{total, parts/],
    ['{"total":21,"parts":[3,7,1],"salt":1}', /parts must be an array of 2 .* but is an array of 3/],
  ])("of %s is told every name and shape at fault (circom_runtime#7)", async (text, message) => {
    expect(await proveEverywhere(text)).toMatchObject(thrice(refusal(message)));
  });

  test("that breaks a constraint is told where, with no private value and no effect on the next (snarkjs#495)", async () => {
    const answers = await proveEverywhere('{"total":21,"parts":[987654321,7],"salt":123456789}');
    const message = "The input breaks a constraint at circuits/split.circom:7 `parts[0] * parts[1] === total`";
    expect(answers).toEqual(thrice({ error: { code: "broken_rule", message } }));
    expect(await proveEverywhere('{"total":22,"parts":[3,7],"salt":1}')).toEqual(answers);
  });

  test("with a byte-order mark, CRLF and upper-case hex proves the same as a clean one", async () => {
    const text = '{\r\n"total": "0X15",\r\n"parts": [3, 7],\r\n"salt": "0xAB"\r\n}\r\n';
    const answers = [
      await prover.prove(JSON.parse(text)),
      await command("prove", "split", save(root, "input.json", `\uFEFF${text}`)),
      (await service.call("/v1/circuits/split/prove", `\uFEFF{"input":${text}}`)).body,
    ];
    expect(answers).toMatchObject(thrice({ publicSignals: [`${171 * 171}`, "21"] }));
    for (const answer of answers) expect(await verifiesWithSnarkjs(split.verificationKey, answer)).toBe(true);
    expect(await verifier(...answers[1].calldata)).toBe(true);
  });
});

describe("a proof", () => {
  const [a, b, c, signals] = honest.calldata;

  test("with a byte-order mark, CRLF and upper-case hex is as valid as a clean one", async () => {
    const hex = (digits: string) => `"0x${BigInt(digits.slice(1, -1)).toString(16).toUpperCase()}"`;
    const text = JSON.stringify(honest, null, 2).replace(/"\d+"/g, hex).replaceAll("\n", "\r\n");
    const { proof, publicSignals } = JSON.parse(text);
    expect([
      { valid: await prover.verify(proof, publicSignals) },
      await command("verify", "split", save(root, "proof.json", `\uFEFF${text}`)),
      (await service.call("/v1/circuits/split/verify", `\uFEFF${text}`)).body,
    ]).toEqual(thrice({ valid: true }));
  });

  test("has B in the order that the chain takes, and is invalid in the other (snarkjs#631)", async () => {
    const swap = (pairs: string[][]) => pairs.map((pair, index) => (index < 2 ? pair.toReversed() : pair));
    expect([await verifier(a, b, c, signals), await verifier(a, swap(b), c, signals)]).toEqual([true, false]);
    const swapped = { ...honest.proof, pi_b: swap(honest.proof.pi_b) };
    expect(await verifyEverywhere(swapped, honest.publicSignals)).toMatchObject(thrice({ valid: false }));
    const file = save(root, "proof.json", JSON.stringify({ ...honest, calldata: [a, swap(b), c, signals] }));
    expect(await command("verify", "split", file)).toEqual({
      valid: false,
      reason: "its calldata is not that of its proof",
    });
  });

  test("with r added to a public signal is invalid, on chain and off (snarkjs#480)", async () => {
    const shifted = [`${25n + r}`, "0"];
    expect(await verifyEverywhere(honest.proof, shifted)).toMatchObject(thrice({ valid: false }));
    expect(await verifier(a, b, c, shifted)).toBe(false);
  });

  test("with a last public signal of 0 left out is refused for its length (snarkjs#573)", async () => {
    expect(honest.publicSignals).toEqual(["25", "0"]);
    expect(await verifyEverywhere(honest.proof, ["25"])).toMatchObject(
      thrice(refusal(/takes 2 public signals, but 1/)),
    );
  });

  test("goes to its own caller among twenty at once (rapidsnark#18)", async () => {
    const inputs = Array.from({ length: 20 }, (_, total) => ({ total, parts: [1, total], salt: 1 }));
    const overRest = async (input: object) => (await service.call("/v1/circuits/split/prove", { input })).body;
    for (const prove of [(input: object) => prover.prove(input), overRest]) {
      const answers = await Promise.all(inputs.map(prove));
      for (const [total, { proof }] of answers.entries()) expect(await prover.verify(proof, [1, total])).toBe(true);
    }
  });
});

describe("a key", () => {
  const [wasmPath, zkeyPath] = [join(split.folder, "circuit.wasm"), join(split.folder, "circuit.zkey")];

  test("with no contribution is never used, exported or served (snarkjs#620)", async () => {
    const zkey = withoutContribution(split.zkey) as typeof split.zkey;
    const reason = /gamma equals its delta/;
    await expect(loadProver({ zkey, threads: 1 })).rejects.toThrow(reason);
    await expect(service.replaceCircuits([{ ...split, zkey, fingerprint: "other" }])).rejects.toThrow(reason);
    await expect(keepKey(project, { ...split, zkey })).rejects.toThrow(reason);

    const key = split.verificationKey;
    const vkey = save(root, "vkey.json", JSON.stringify({ ...key, vk_delta_2: key.vk_gamma_2 }));
    const [proof, input] = [save(root, "proof.json", JSON.stringify(honest)), save(root, "input.json", withSalt("1"))];
    expect(await command("verify", "--vkey", vkey, proof)).toMatchObject(refusal(reason));
    const proved = await command("prove", "--zkey", save(root, "bare.zkey", zkey), "--wasm", wasmPath, input);
    expect(proved).toMatchObject(refusal(reason));

    const kept = await keepKey(project, other);
    const description = JSON.parse(readFileSync(join(kept, "key.json"), "utf8"));
    const bare = withoutContribution(other.zkey);
    save(kept, "circuit.zkey", bare);
    save(kept, "key.json", JSON.stringify({ ...description, zkeyHash: sha256(bare) }));
    expect(await command("build", "other")).toMatchObject(refusal(reason));
  });

  test("and a wasm from different builds never give a proof (circom-witnesscalc#12)", async () => {
    const reason = /The wasm and the zkey are from different builds/;
    const mixed = await loadProver({ zkey: split.zkey, wasm: other.wasm, threads: 1 });
    await expect(mixed.prove(SPLIT_INPUT).finally(() => mixed.close())).rejects.toThrow(reason);

    const files = ["--zkey", zkeyPath, "--wasm", join(other.folder, "circuit.wasm")];
    expect(await command("prove", ...files, save(root, "input.json", withSalt("1")))).toMatchObject(refusal(reason));

    await service.replaceCircuits([split, { ...other, zkey: split.zkey }]);
    const { status, body } = await service.call("/v1/circuits/other/prove", { input: SPLIT_INPUT });
    expect([status, Object.keys(body)]).toEqual([500, ["error"]]);
  });

  test("lets a script that proves and verifies end by itself, without close() (snarkjs#393)", async () => {
    const script = `import { loadProver } from "${pathToFileURL(packagePath("dist/prover/index.js"))}";
      const prover = await loadProver({ zkey: process.argv[2], wasm: process.argv[3] });
      const { proof, publicSignals } = await prover.prove(${JSON.stringify(SPLIT_INPUT)});
      console.log(JSON.stringify(await prover.verify(proof, publicSignals)));`;
    const args = [save(root, "script.mjs", script), zkeyPath, wasmPath];
    expect(await outputOf(run(root, process.execPath, args))).toBe("true\n");
  });

  test("is not made for a circuit with no public signals, and the build says why (snarkjs#447)", async () => {
    const silent = splitCircuit().replace("signal output", "signal").replace("{public [total]}", "");
    save(root, "circuits/silent.circom", silent);
    expect(await command("build", "silent")).toMatchObject(refusal(/silent has no public signals.*Give it an output/));
  });
});

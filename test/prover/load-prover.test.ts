import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { elementBytes, SCALAR_MODULUS } from "../../prover/groth16/bn254.js";
import { writeWtns } from "../../prover/groth16/wtns.js";
import { readZkey, writeZkey } from "../../prover/groth16/zkey.js";
import { ArtifactError, InputError, loadProver, type ProverOptions, RuleError } from "../../prover/index.js";
import { packagePath } from "../../prover/package-path.js";
import { writeProject } from "../support/circom-project.js";
import { noOutsideData, outsideData } from "../support/outside-data.js";
import { snarkjs, verifiesWithSnarkjs } from "../support/snarkjs.js";
import { keyFor, squaring } from "./small-circuit.js";

const { zkey, wasm, witnessOf, wtnsOf } = await keyFor(squaring(300));
const input = { tag: 1, x: 12345n, unused: 7 };
const prover = await loadProver({ zkey, wasm, threads: 2 });
afterAll(() => prover.close());

async function load(options: ProverOptions) {
  const loaded = await loadProver(options);
  onTestFinished(() => loaded.close());
  return loaded;
}

describe("proofs", () => {
  it.each([1, 2, 5])("verify with snarkjs on %i threads, with and without tables", async (threads) => {
    const own = await load({ zkey, wasm, threads });
    const results = [await own.prove(input), await own.proveWitness(wtnsOf(input))];
    await own.warm();
    results.push(await own.prove(input), await own.prove({ tag: 0, x: 0, unused: 0 }));
    for (const result of results) expect(await verifiesWithSnarkjs(own.verificationKey, result)).toBe(true);
  });

  it.each([0, 400_000])("verify when tables may take only %i bytes", async (tableBudgetBytes) => {
    const own = await load({ zkey, wasm, threads: 1, tableBudgetBytes });
    await own.warm();
    expect(await verifiesWithSnarkjs(own.verificationKey, await own.prove(input))).toBe(true);
  });

  it("have snarkjs's format and public signals", async () => {
    const ours = await prover.prove(input);
    const theirs = await snarkjs.groth16.prove(zkey, wtnsOf(input), undefined, { singleThread: true });
    expect(ours.publicSignals).toEqual(theirs.publicSignals);
    const shape = (proof: object) => JSON.stringify(proof).replace(/\d{20,}/g, "n");
    expect(shape(ours.proof)).toBe(shape(theirs.proof));
    expect(await prover.verify(theirs.proof, theirs.publicSignals)).toBe(true);
  });

  it("of one input differ in each of A, B and C", async () => {
    const results = [await prover.prove(input), ...(await Promise.all([prover.prove(input), prover.prove(input)]))];
    for (const part of ["pi_a", "pi_b", "pi_c"] as const) {
      expect(new Set(results.map(({ proof }) => String(proof[part][0]))).size).toBe(3);
    }
    for (const result of results) expect(await verifiesWithSnarkjs(prover.verificationKey, result)).toBe(true);
  });

  it("each answer their own caller, who may reuse the input object", async () => {
    const reused = { ...input };
    const pending = Array.from({ length: 20 }, (_, x) => prover.prove(Object.assign(reused, { x: BigInt(x) })));
    for (const [x, result] of (await Promise.all(pending)).entries()) {
      const output = witnessOf({ ...input, x }).subarray(32, 64);
      expect(elementBytes(BigInt(result.publicSignals[0]!))).toEqual(output);
      expect(await verifiesWithSnarkjs(prover.verificationKey, result)).toBe(true);
    }
  });

  it("work for a circuit with no public signals", async () => {
    const key = await keyFor(
      "pragma circom 2.1.0; template T() { signal input x; x * x === 9; } component main = T();",
    );
    const own = await load({ zkey: key.zkey, wasm: key.wasm });
    const result = await own.prove({ x: 3 });
    expect(result.publicSignals).toEqual([]);
    expect(await verifiesWithSnarkjs(own.verificationKey, result)).toBe(true);
  });

  it.skipIf(noOutsideData)("verify for a key that snarkjs made", async () => {
    const own = await load({ zkey: outsideData("rapidsnark/circuit_final.zkey") });
    const published = JSON.parse(readFileSync(outsideData("rapidsnark/verification_key.json"), "utf8"));
    expect(published).toMatchObject(own.verificationKey);
    const wtns = readFileSync(outsideData("rapidsnark/witness.wtns"));
    expect(await verifiesWithSnarkjs(published, await own.proveWitness(wtns))).toBe(true);
    await own.warm();
    expect(await verifiesWithSnarkjs(published, await own.proveWitness(wtns))).toBe(true);
  });
});

describe("refusals", () => {
  it("name a malformed input or a broken rule, and leave the prover working", async () => {
    await expect(prover.prove({ ...input, x: -1 })).rejects.toMatchObject({ name: "InputError", signal: "x" });
    await expect(prover.prove({ ...input, x: () => "secret" })).rejects.toThrow(/^The input must be plain data[^"]*$/);
    const broken = await prover.prove({ ...input, tag: 2 }).catch((error) => error);
    expect(broken).toBeInstanceOf(RuleError);
    expect(broken.message).toContain("tag * (tag - 1) === 0");
    expect(await verifiesWithSnarkjs(prover.verificationKey, await prover.prove(input))).toBe(true);
  });

  it("catch a wasm and a zkey from different builds, whether or not their sizes differ", async () => {
    const [shorter, edited] = await Promise.all([keyFor(squaring(5)), keyFor(squaring(300, 2))]);
    await expect(loadProver({ zkey, wasm: shorter.wasm })).rejects.toThrow("from different builds");
    await expect(prover.proveWitness(shorter.wtnsOf(input))).rejects.toThrow("from different builds");
    const mixed = await load({ zkey, wasm: edited.wasm });
    for (const _ of [1, 2]) await expect(mixed.prove(input)).rejects.toThrow("from different builds");
  });

  it("catch a witness that is not reduced, or does not start with 1", async () => {
    const withWire = (wire: number, value: bigint) => {
      const witness = witnessOf(input);
      witness.set(elementBytes(value), 32 * wire);
      return prover.proveWitness(writeWtns(witness));
    };
    await expect(withWire(9, SCALAR_MODULUS)).rejects.toThrow("Wire 9 of the witness is not below");
    await expect(withWire(0, 2n)).rejects.toThrow("Wire 0 of the witness must be 1");
  });

  it("catch a key with no phase-2 contribution", async () => {
    const key = readZkey(zkey);
    await expect(loadProver({ zkey: writeZkey({ ...key, delta2: key.gamma2 }) })).rejects.toThrow(
      "gamma equals its delta",
    );
  });

  it("say which file or option is wrong", async () => {
    await expect(loadProver({ zkey: "missing.zkey" })).rejects.toThrow(/zkey file cannot be read.*missing\.zkey/);
    await expect(loadProver({ zkey: wasm })).rejects.toThrow("This is not a zkey file");
    await expect(loadProver({ zkey, wasm: zkey })).rejects.toThrow("The wasm file is damaged");
    await expect(loadProver({} as any)).rejects.toThrow("zkey must be a path or bytes");
    await expect(loadProver({ zkey, threads: 0 })).rejects.toThrow(InputError);
    await expect((await load({ zkey })).prove(input)).rejects.toThrow(ArtifactError);
  });
});

describe("closing", () => {
  it("finishes the proofs under way and refuses later ones", async () => {
    const own = await loadProver({ zkey, wasm, threads: 1 });
    const pending = Promise.all([own.prove(input), own.prove(input)]);
    await own.close();
    for (const result of await pending) expect(await verifiesWithSnarkjs(own.verificationKey, result)).toBe(true);
    await expect(own.prove(input)).rejects.toThrow("The prover is closed");
  });

  it.each(["", "await prover.close();"])(
    "lets a script end by itself, while tables are being built: %s",
    async (end) => {
      const folder = dirname(writeProject({ "key.zkey": zkey, "main.wasm": wasm }));
      const script = `
      import { loadProver } from "${pathToFileURL(packagePath("dist/prover/index.js"))}";
      const prover = await loadProver({ zkey: "key.zkey", wasm: ${JSON.stringify(join(folder, "main.wasm"))} });
      let last;
      for (const x of [1, 2, 3]) last = await prover.prove({ tag: 1, x, unused: 0 });
      const valid = await prover.verify(last.proof, last.publicSignals);
      ${end}
      console.log(valid);`;
      const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
        cwd: folder,
      });
      expect(stdout).toBe("true\n");
    },
  );
});

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { openBinFile } from "../../../prover/groth16/binfile.js";
import { elementBytes } from "../../../prover/groth16/bn254.js";
import { readVerificationKey, readZkey } from "../../../prover/groth16/zkey.js";
import { loadProver } from "../../../prover/index.js";
import { buildCircuit } from "../../../toolkit/build/build-circuit.js";
import { findProject, type Project } from "../../../toolkit/build/project.js";
import { finishCeremony } from "../../../toolkit/ceremony/beacon.js";
import { contribute } from "../../../toolkit/ceremony/contribute.js";
import { readContributions } from "../../../toolkit/ceremony/contributions.js";
import { readRecord } from "../../../toolkit/ceremony/record.js";
import { withBeacon } from "../../../toolkit/ceremony/snarkjs.js";
import { startCeremony } from "../../../toolkit/ceremony/start.js";
import { verifyCeremony } from "../../../toolkit/ceremony/verify.js";
import { writeProject } from "../../support/circom-project.js";
import { b2sum, makePtau, squaringCircuit } from "../../support/ptau.js";
import { snarkjs, verifiesWithSnarkjs } from "../../support/snarkjs.js";

const own = await makePtau(3);
const ptauOptions = { ptau: writeProject({ "own.ptau": own.bytes }), ptauHash: own.hash };
const beacon = { value: "ab".repeat(32), source: "Block 7" };
const projectOf = (source: string) =>
  findProject(dirname(dirname(writeProject({ "circuits/squares.circom": source }))));
const keyPath = ({ root }: Project, count: number) => join(root, `ceremonies/squares/squares.${count}.zkey`);
const loose = (zkey: Uint8Array) => writeProject({ "sent.zkey": zkey });

function copyOf({ root }: Project) {
  const copy = dirname(writeProject({ "notes.txt": "" }));
  cpSync(root, copy, { recursive: true });
  return findProject(copy);
}

/** Started, with contributions by Ada and then by Béla. Tests that write work on a copy. */
const started = projectOf(squaringCircuit(6));
const key = (count: number) => readFileSync(keyPath(started, count));
beforeAll(async () => {
  const { file } = await startCeremony(started, "squares", ptauOptions);
  await contribute((await contribute(file, { name: " Ada " })).file, { name: "Béla" });
});

describe("start", () => {
  test("counts public signals when sizing the ptau, before any work", async () => {
    const project = projectOf(squaringCircuit(6, 2));
    await expect(startCeremony(project, "squares", ptauOptions)).rejects.toThrow(
      /squares needs 2\^4 .* for its 6 constraints and 2 public signals, but .* reaches only 2\^3/,
    );
    expect(existsSync(join(project.root, "ceremonies"))).toBe(false);
  });

  test("refuses a ptau whose secret is public or whose powers are wrong, whatever its hash", async () => {
    const project = copyOf(started);
    rmSync(join(project.root, "ceremonies"), { recursive: true });
    const startOn = (bytes: Buffer) =>
      startCeremony(project, "squares", { ptau: writeProject({ "bad.ptau": bytes }), ptauHash: b2sum(bytes) });
    await expect(startOn((await makePtau(3, ["prepare"])).bytes)).rejects.toThrow("has no contribution");
    await expect(startOn((await makePtau(3, ["beacon", "prepare"])).bytes)).rejects.toThrow("only beacons");
    const repeated = Buffer.from(own.bytes).copyWithin(80 + 3 * 64, 80 + 2 * 64, 80 + 3 * 64);
    await expect(startOn(repeated)).rejects.toThrow("Powers do not match");
  });

  test("leaves a ceremony in progress alone", async () => {
    await expect(startCeremony(started, "squares", ptauOptions)).rejects.toThrow("has a ceremony already");
  });

  test("makes a key that nothing will use as it is", async () => {
    expect(() => readVerificationKey(key(0))).toThrow("no phase-2 contribution");
    expect((await buildCircuit(copyOf(started), "squares")).keyKind).toBe("development");
  });
});

describe("contribute", () => {
  test("takes turns with snarkjs itself, and gives the same hashes", async () => {
    const next: any = { type: "mem" };
    const hash = await snarkjs.zKey.contribute(key(2), next, "one\n2. \u202Etwo", "entropy");
    const { contributions } = await contribute(loose(next.data), { name: "Dara" });
    expect(contributions.map(({ name }) => name)).toEqual(["Ada", "Béla", "one\uFFFD2. \uFFFDtwo", "Dara"]);
    expect(contributions[2]!.hash).toBe(Buffer.from(hash).toString("hex"));
  });

  test("may write over its input, and over nothing else", async () => {
    const path = loose(key(2));
    await contribute(path, { name: "Cleo", output: join(dirname(path), ".", "sent.zkey") });
    const { contributions } = await verifyCeremony(started, "squares", { file: path });
    expect(contributions.map(({ name }) => name)).toEqual(["Ada", "Béla", "Cleo"]);

    const before = key(2);
    await expect(contribute(keyPath(started, 1), { name: "Cleo" })).rejects.toThrow("squares.2.zkey exists");
    expect(key(2).equals(before)).toBe(true);
  });

  test.each(["c", "h", "delta1", "delta2"] as const)("keeps its secret from a bad point in %s", async (part) => {
    const zkey = key(1);
    // On y² = x³, a point's logarithm is one division.
    readZkey(zkey)[part].set([...elementBytes(4n), ...elementBytes(8n)]);
    const path = loose(zkey);
    await expect(contribute(path, { name: "Cleo", output: path })).rejects.toThrow("not on the curve");
    expect(readFileSync(path).equals(zkey)).toBe(true);
  });

  test("says what is wrong with a file or a name", async () => {
    const attempt = (zkey: Uint8Array, name = "Cleo") => contribute(loose(zkey), { name });
    await expect(attempt(key(1).subarray(0, 900))).rejects.toThrow(/sent.zkey: .* cut short/);
    await expect(attempt(own.bytes)).rejects.toThrow("not a zkey");
    await expect(attempt((await buildCircuit(copyOf(started), "squares")).zkey)).rejects.toThrow("development key");
    await expect(attempt(await withBeacon(key(1), "Block 7", beacon.value))).rejects.toThrow("its ceremony is over");
    for (const name of [" ", "a\nb", "x".repeat(65)])
      await expect(attempt(key(1), name)).rejects.toThrow("--name must");
  });
});

describe("beacon", () => {
  const finish = (options = {}, project = copyOf(started)) =>
    finishCeremony(project, "squares", { ...beacon, ...options });

  test("needs a secret before it, and a value that cannot be guessed", async () => {
    const project = copyOf(started);
    for (const count of [1, 2]) rmSync(keyPath(project, count));
    await expect(finish({}, project)).rejects.toThrow("Nobody has contributed");
    const file = loose(await withBeacon(key(0), "Block 7", beacon.value));
    await expect(finish({ file }, project)).rejects.toThrow("Nobody has contributed");
    await expect(verifyCeremony(project, "squares", { file })).rejects.toThrow("only beacons");
    for (const value of ["0102", "xy".repeat(32), "a".repeat(65)]) {
      await expect(finish({ value }, project)).rejects.toThrow("--value must");
    }
  });

  test("refuses a key that leaves someone out", async () => {
    const { file } = await contribute(loose(key(1)), { name: "Béla" });
    await expect(finish({ file })).rejects.toThrow("leaves out the contribution of Béla");
  });

  test("keeps nothing of a key that was tampered with", async () => {
    const [project, zkey] = [copyOf(started), key(2)];
    const { ic } = readZkey(zkey);
    ic.copyWithin(0, 64);
    await expect(finish({ file: loose(zkey) }, project)).rejects.toThrow(/not a sound key.*IC section/);
    expect(existsSync(join(project.root, "keys"))).toBe(false);
  });

  test("refuses a circuit that has changed since the start", async () => {
    const project = copyOf(started);
    writeFileSync(join(project.root, "circuits/squares.circom"), squaringCircuit(5));
    await expect(finish({}, project)).rejects.toThrow("have changed since its ceremony began");
  });

  test("may be repeated, but never replaces a finished key", async () => {
    const project = copyOf(started);
    expect(await finish({}, project)).toEqual(await finish({}, project));
    await expect(finish({ value: "cd".repeat(32) }, project)).rejects.toThrow("has a finished key already");
  });

  test("takes a key that snarkjs closed with the same value", async () => {
    const file = loose(await withBeacon(key(2), "Elsewhere", beacon.value));
    await expect(finish({ file, value: "cd".repeat(32) })).rejects.toThrow("ends with another beacon");
    expect((await finish({ file })).contributions).toEqual(readContributions(readFileSync(file)));
  });
});

describe("a finished ceremony", () => {
  let project: Project;
  let finished: Awaited<ReturnType<typeof finishCeremony>>;
  beforeAll(async () => {
    project = copyOf(started);
    finished = await finishCeremony(project, "squares", { ...beacon, value: `0x${beacon.value.toUpperCase()}` });
    for (const folder of [".sheepskin", "ceremonies"]) rmSync(join(project.root, folder), { recursive: true });
  });

  test("outlives the cache, and its key proves", async () => {
    const circuit = await buildCircuit(project, "squares");
    expect(circuit).toMatchObject({ keyKind: "ceremony", contributors: ["Ada", "Béla"] });
    const prover = await loadProver({ ...circuit, threads: 1 });
    expect(await verifiesWithSnarkjs(circuit.verificationKey, await prover.prove({ x: 3 }))).toBe(true);
    await prover.close();
  });

  test("verifies from the source and the ptau alone, with each hash that a contributor kept", async () => {
    const { ptau } = ptauOptions;
    const kept = readContributions(key(2)).map(({ hash }) => hash.toUpperCase().replace(/.{8}/g, "$& "));
    const verdict = await verifyCeremony(project, "squares", { ptau, expect: kept });
    expect(verdict.finished).toBe(true);
    expect(verdict.contributions[2]).toMatchObject({ name: "Block 7", beacon: { value: beacon.value } });
    await expect(verifyCeremony(project, "squares", { ptau, expect: [own.hash] })).rejects.toThrow("does not hold");
  });

  test.each(["key.json", "ceremony.json"])("does not verify with a name changed in %s", async (file) => {
    const copy = copyOf(project);
    const path = resolve(finished.folder, file).replace(project.root, copy.root);
    writeFileSync(path, readFileSync(path, "utf8").replace("Ada", "Eve"));
    await expect(verifyCeremony(copy, "squares", ptauOptions)).rejects.toThrow("lists other contributions");
  });

  test("is left whole, but vouches for nothing, once the circuit changes", async () => {
    const copy = copyOf(project);
    const folder = resolve(finished.folder).replace(project.root, copy.root);
    const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "hex"));
    const before = contents();
    writeFileSync(join(copy.root, "circuits/squares.circom"), squaringCircuit(6).replace("x + i", "x + i + 1"));
    expect((await buildCircuit(copy, "squares")).keyKind).toBe("development");
    await expect(verifyCeremony(copy, "squares", ptauOptions)).rejects.toThrow("have changed since its ceremony");
    const file = join(folder, "circuit.zkey");
    await expect(verifyCeremony(copy, "squares", { ...ptauOptions, file })).rejects.toThrow("Circuit does not match");
    expect(contents()).toEqual(before);
  });
});

describe("verify", () => {
  test("refuses a ceremony on another ptau than the one that the reader trusts", async () => {
    const verified = verifyCeremony(started, "squares", { ...ptauOptions, ptauHash: "0".repeat(128) });
    await expect(verified).rejects.toThrow(`on another ptau than --ptau-hash names: ${own.hash}`);
  });

  test("refuses a contribution whose proof of knowledge was changed", async () => {
    const zkey = key(2);
    const firstPoints = openBinFile("zkey", zkey)(10).bytes(68 + 3 * 64);
    firstPoints.copyWithin(68 + 64, 68 + 2 * 64);
    const verified = verifyCeremony(projectOf(squaringCircuit(6)), "squares", { ...ptauOptions, file: loose(zkey) });
    await expect(verified).rejects.toThrow(/not a sound key.*Inconsistent transcript/);
  });

  test("refuses at once a beacon that would take for ever to check", async () => {
    const zkey = Buffer.from(await withBeacon(key(2), "Block 7", beacon.value));
    zkey[zkey.length - 35] = 63;
    await expect(verifyCeremony(started, "squares", { file: loose(zkey) })).rejects.toThrow("takes 2^63 hashes");
  });
});

test("version 1 of ceremony.json opens, and a later one is refused by name", async () => {
  const record = {
    circuit: "a",
    r1csHash: "0".repeat(64),
    ptau: { power: 8, hash: "1".repeat(128) },
    contributions: [],
  };
  const read = (value: object) =>
    readRecord(dirname(writeProject({ "ceremony.json": `\uFEFF${JSON.stringify(value)}\r\n` })));
  expect(await read({ version: 1, ...record })).toEqual(record);
  await expect(read({ version: 2, ...record })).rejects.toThrow("format version 2");
  await expect(read({ version: 1 })).rejects.toThrow("is damaged");
});

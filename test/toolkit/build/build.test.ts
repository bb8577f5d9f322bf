import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadCircuit } from "../../../prover/artifacts/built-circuit.js";
import { ARTIFACT_FILES, ARTIFACTS, fingerprintOf } from "../../../prover/artifacts/manifest.js";
import { buildCircuit } from "../../../toolkit/build/build-circuit.js";
import { writeAtomically } from "../../../toolkit/build/files.js";
import { keepKey } from "../../../toolkit/build/kept-keys.js";
import { circuitNames, findProject, selectCircuits } from "../../../toolkit/build/project.js";
import { sampleProject, save, splitCircuit } from "../../support/sample-project.js";

const BUILD = ".sheepskin/circuits/split";
const [templates, main] = splitCircuit().split(/(?=component main)/) as [string, string];
const files = {
  "circuits/split.circom": `pragma circom 2.2.0;\ninclude "rules.circom";\n${main}`,
  "circuits/rules.circom": templates,
};

async function build(root: string) {
  const steps: string[] = [];
  return { ...(await buildCircuit(findProject(root), "split", { onProgress: (step) => steps.push(step) })), steps };
}

const original = sampleProject(files);
const first = await build(original);

/** A project of its own, built already. */
function copy() {
  const root = sampleProject();
  cpSync(original, root, { recursive: true });
  return root;
}

const editRule = (root: string) => save(root, "circuits/rules.circom", templates.replace("1 * salt", "2 * salt"));
const edited = copy();
editRule(edited);
const second = await build(edited);

describe("a build", () => {
  test("has a key marked as for development, a verifier and types, and keeps out of git", () => {
    expect(first).toMatchObject({ keyKind: "development", publicSignals: ["sealed", "total"] });
    expect(first.verifierSource).toMatch(/DEVELOPMENT KEY.*\ncontract SplitVerifier /);
    const types = readFileSync(join(first.folder, "types.ts"), "utf8");
    expect(types).toMatch(/SplitInput = \{.*parts: readonly \[Signal, Signal\];/s);
    expect(types).toContain("SplitSignals = {\n  sealed: string;\n  total: string;\n}");
    expect(readFileSync(join(original, ".sheepskin/.gitignore"), "utf8")).toBe("*\n");
  });

  test("has a fingerprint that covers the source, the kind of key and every file", () => {
    const others = [
      { ...first, sourceHash: "0" },
      { ...first, keyKind: "ceremony" as const },
      ...ARTIFACTS.map((artifact) => ({ ...first, hashes: { ...first.hashes, [artifact]: "0" } })),
    ];
    expect(fingerprintOf(first)).toBe(first.fingerprint);
    expect(others.map(fingerprintOf)).not.toContain(first.fingerprint);
  });

  test("is left untouched when the project moves, or is saved with a byte-order mark and CRLF", async () => {
    const root = copy();
    save(root, "circuits/rules.circom", `\uFEFF${templates.replaceAll("\n", "\r\n")}`);
    const written = () => statSync(join(root, BUILD, "manifest.json")).ino;
    const before = written();
    expect(await build(root)).toMatchObject({ fingerprint: first.fingerprint, steps: [] });
    expect(written()).toBe(before);
    expect((await loadCircuit("split", { project: root })).fingerprint).toBe(first.fingerprint);
  });

  test("gets a new key and verifier when a rule changes in an included file, and cannot be loaded until then", async () => {
    const root = copy();
    editRule(root);
    await expect(loadCircuit("split", { project: root })).rejects.toThrow(/is stale: .*rules\.circom has changed/);
    for (const artifact of ["r1cs", "zkey", "verifier"] as const) {
      expect(second.hashes[artifact]).not.toBe(first.hashes[artifact]);
    }
  });

  test("keeps its key and verifier when only a comment changes", async () => {
    const root = copy();
    save(root, "circuits/rules.circom", `// A note.\n${templates}`);
    const { hashes, fingerprint } = await build(root);
    expect(hashes).toMatchObject({ zkey: first.hashes.zkey, verifier: first.hashes.verifier });
    expect(fingerprint).not.toBe(first.fingerprint);
  });

  test("stays whole, but unusable, after an edit that does not compile", async () => {
    const root = copy();
    save(root, "circuits/rules.circom", templates.replace("=== total", "=== totl"));
    await expect(build(root)).rejects.toThrow("circuits/rules.circom:7");
    await expect(loadCircuit("split", { project: root })).rejects.toThrow("is stale");
    save(root, "circuits/rules.circom", templates);
    expect(await build(root)).toMatchObject({ fingerprint: first.fingerprint, steps: [] });
  });

  test("that several start at once ends with one key for all", async () => {
    const root = copy();
    rmSync(join(root, BUILD), { recursive: true });
    const builds = await Promise.all([build(root), build(root), build(root)]);
    const { fingerprint, hashes } = await loadCircuit("split", { project: root });
    expect(builds.map((one) => one.fingerprint)).toEqual([fingerprint, fingerprint, fingerprint]);
    expect(hashes.zkey).not.toBe(first.hashes.zkey);
  });
});

describe("files that do not belong together", () => {
  test.each(["r1cs", "wasm", "zkey", "verificationKey", "verifier"] as const)(
    "are refused when the %s is from another build",
    async (artifact) => {
      const [root, file] = [copy(), ARTIFACT_FILES[artifact]];
      cpSync(join(second.folder, file), join(root, BUILD, file));
      await expect(loadCircuit("split", { project: root })).rejects.toThrow(`${file} that is damaged or from another`);
    },
  );

  test("include a development key relabelled as a ceremony's", async () => {
    const [root, manifest] = [copy(), `${BUILD}/manifest.json`];
    save(root, manifest, readFileSync(join(root, manifest), "utf8").replace('"development"', '"ceremony"'));
    await expect(loadCircuit("split", { project: root })).rejects.toThrow("manifest that was edited");
  });

  test("are built again after a kill in mid-write, even from a damaged cache", async () => {
    const root = copy();
    save(root, `${BUILD}/circuit.zkey`, second.zkey);
    save(root, `${BUILD}/circuit.wasm.123456`, "half a file");
    rmSync(join(root, BUILD, "manifest.json"));
    for (const entry of readdirSync(join(root, ".sheepskin/cache"))) save(root, `.sheepskin/cache/${entry}`, "cut");
    await expect(loadCircuit("split", { project: root })).rejects.toThrow("Run `sheepskin build split`");

    const { hashes } = await build(root);
    expect(hashes.wasm).toBe(first.hashes.wasm);
    expect(hashes.zkey).not.toBe(second.hashes.zkey);
    expect(existsSync(join(root, BUILD, "circuit.wasm.123456"))).toBe(false);
  });

  test("are never seen half written: a reader keeps the whole of the file that it opened", async () => {
    const path = join(sampleProject({ key: "old" }), "key");
    const reader = await open(path);
    await writeAtomically(path, "new and longer");
    expect([await reader.readFile("utf8"), readFileSync(path, "utf8")]).toEqual(["old", "new and longer"]);
    await reader.close();
  });
});

describe("a kept key", () => {
  test("outlives .sheepskin, and an edit that outgrows it", async () => {
    const root = copy();
    const folder = await keepKey(findProject(root), first);
    editRule(root);
    cpSync(join(edited, ".sheepskin"), join(root, ".sheepskin"), { recursive: true });
    expect((await build(root)).steps.join()).toMatch(
      /constraints of split have changed since keys\/split\/.*untouched/,
    );

    save(root, "circuits/rules.circom", templates);
    cpSync(join(original, ".sheepskin/cache"), join(root, ".sheepskin/cache"), { recursive: true });
    rmSync(join(root, BUILD), { recursive: true });
    expect((await build(root)).fingerprint).toBe(first.fingerprint);

    rmSync(join(root, BUILD), { recursive: true });
    save(folder, "circuit.zkey", second.zkey);
    await expect(build(root)).rejects.toThrow("cannot be made again. Restore it from a backup");
  });
});

describe("a project", () => {
  test("has the files with a main component as its circuits, or else the bundled games'", () => {
    expect(circuitNames(findProject(original))).toEqual(["split"]);
    expect(circuitNames(findProject(join(original, "contracts")))).toContain("rpsCommit");
  });

  test("takes a circuit by name or by path, and says which there are", () => {
    const project = findProject(original);
    expect(selectCircuits(project, ["split.circom", join(original, "circuits/split.circom")])).toEqual(["split"]);
    expect(() => selectCircuits(project, ["spilt"])).toThrow(
      "no circuit named spilt. This project's circuits are: split",
    );
    expect(() => selectCircuits(project, ["rules"])).toThrow("its file has no `component main`");
  });

  test.each([
    ["split copy", "Rename circuits/split copy.circom"],
    ["split_", "both would have a SplitVerifier"],
  ])("refuses a circuit named %j", (name, message) => {
    const root = sampleProject({ [`circuits/${name}.circom`]: splitCircuit() });
    expect(() => circuitNames(findProject(root))).toThrow(message);
  });
});

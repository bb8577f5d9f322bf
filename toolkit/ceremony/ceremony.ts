// A ceremony in progress is the folder ceremonies/<circuit>/: its record, and the keys that came back so far.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";
import { sha256 } from "../../prover/artifacts/digest.js";
import { ArtifactError } from "../../prover/errors.js";
import { type Compilation, compileCached } from "../build/compile-cached.js";
import { type KeptKey, keptKeys } from "../build/kept-keys.js";
import { circuitPath, type Project } from "../build/project.js";
import { readCircuitSource } from "../compile/circom.js";
import { type KeyFile, readKeyFile } from "./key-file.js";
import { obtainPtau, type Ptau, type PtauOptions, parsePtauHash } from "./ptau.js";
import { ptauNeed } from "./ptau-file.js";
import { type CeremonyRecord, RECORD_FILE, readRecord } from "./record.js";

export class Ceremony {
  readonly folder: string;
  readonly r1csHash: string;

  private constructor(
    readonly project: Project,
    readonly circuit: string,
    readonly compiled: Compilation,
  ) {
    this.folder = relative(".", join(project.root, "ceremonies", circuit));
    this.r1csHash = sha256(compiled.r1cs);
  }

  /** The constraints always come from the circuit's source, never from a file that someone sent. */
  static async open(project: Project, circuit: string, { onProgress }: PtauOptions): Promise<Ceremony> {
    const source = readCircuitSource(circuitPath(project, circuit));
    return new Ceremony(project, circuit, await compileCached(circuit, source, { cache: project.cache, onProgress }));
  }

  /** Undefined if none has been started. */
  async record(): Promise<CeremonyRecord | undefined> {
    if (!existsSync(join(this.folder, RECORD_FILE))) return undefined;
    const record = await readRecord(this.folder);
    if (record.r1csHash === this.r1csHash) return record;
    throw new ArtifactError(
      `The constraints of ${this.circuit} have changed since its ceremony began. ` +
        `Undo the change, or move ${this.folder} away and start again.`,
    );
  }

  /** The keys of its finished ceremonies, whatever constraints they were for. */
  async finishedKeys(): Promise<KeptKey[]> {
    return (await keptKeys(this.project, this.circuit)).filter(({ keyKind }) => keyKind === "ceremony");
  }

  /** The ptau that the record names, if there is one. */
  async ptau(record: CeremonyRecord | undefined, options: PtauOptions): Promise<Ptau> {
    const ptauHash = record?.ptau.hash ?? options.ptauHash;
    if (record && options.ptauHash !== undefined && parsePtauHash(options.ptauHash) !== ptauHash) {
      throw new ArtifactError(`The ceremony of ${this.circuit} is on another ptau than --ptau-hash names: ${ptauHash}`);
    }
    return obtainPtau(this.project, ptauNeed(this.circuit, this.compiled.r1cs), { ...options, ptauHash });
  }

  /**
   * The named key, or else the folder's longest. A valid key may still have been built on an older one, leaving honest
   * people out, so it must hold every contribution that the folder has seen.
   */
  async latestKey(path: string | undefined): Promise<KeyFile> {
    const names = existsSync(this.folder) ? await readdir(this.folder) : [];
    const paths = names.filter((name) => /^[^.].*\.zkey$/i.test(name)).map((name) => join(this.folder, name));
    const seen = await Promise.all(paths.map(readKeyFile));
    const key = path
      ? await readKeyFile(path)
      : seen.sort((a, b) => b.contributions.length - a.contributions.length)[0];
    if (!key) throw new ArtifactError(`${this.folder} holds no key. Put the latest one there, or name it.`);
    for (const other of seen) {
      const lost = other.contributions.find(({ hash }, index) => key.contributions[index]?.hash !== hash);
      if (lost) {
        throw new ArtifactError(
          `${key.path} leaves out the contribution of ${lost.name}, which ${other.path} has. ` +
            `Have the others contribute on top of it, or move that file out of ${this.folder} to give it up.`,
        );
      }
    }
    return key;
  }
}

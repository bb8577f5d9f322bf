import { randomUUID } from "node:crypto";
import { chmod, link, mkdir, open, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../../prover/errors.js";
import {
  checkSecretKey,
  formatSecrets,
  parseSecrets,
  type Secret,
  type SecretKey,
  type SecretRecord,
  type SecretStore,
} from "../secret-store.js";

const OWNER_ONLY_FOLDER = 0o700;
const OWNER_ONLY_FILE = 0o600;

/** Away from any project: a stake must outlive a deleted build folder, and be found from any other. */
export function defaultSecretsFolder(): string {
  return process.env.SHEEPSKIN_SECRETS || join(homedir(), ".local", "share", "sheepskin", "secrets");
}

/**
 * One file a secret, `<folder>/<deployment>/<name>.json`. Each is written under a temporary name, flushed, and then
 * linked into place. A link is atomic and never replaces a file, so there is no lock for a killed client to leave.
 */
export class FileSecretStore implements SecretStore {
  readonly folder: string;

  constructor(folder: string = defaultSecretsFolder()) {
    this.folder = resolve(folder);
  }

  async get(key: SecretKey): Promise<Secret | undefined> {
    return (await readRecord(this.#path(key)).catch(ignore("ENOENT")))?.secret;
  }

  async add(record: SecretRecord): Promise<Secret> {
    const path = this.#path(record);
    const folder = dirname(path);
    await mkdir(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
    await chmod(folder, OWNER_ONLY_FOLDER);
    const temporary = join(folder, `${randomUUID()}.tmp`);
    try {
      await writeFile(temporary, formatSecrets([record]), { mode: OWNER_ONLY_FILE, flag: "wx", flush: true });
      await link(temporary, path).catch(ignore("EEXIST"));
    } finally {
      await rm(temporary, { force: true });
    }
    await Promise.all([flushFolder(folder), flushFolder(this.folder)]);
    return (await readRecord(path)).secret;
  }

  async list(): Promise<SecretRecord[]> {
    const paths = (await readdir(this.folder, { recursive: true }).catch(ignore("ENOENT"))) ?? [];
    const records: SecretRecord[] = [];
    for (const path of paths.filter((path) => /^0x[0-9a-f]{64}.[a-z0-9-]+\.json$/.test(path)).sort()) {
      records.push(await readRecord(join(this.folder, path)));
    }
    return records;
  }

  #path(key: SecretKey): string {
    checkSecretKey(key);
    return join(this.folder, key.deployment, `${key.name}.json`);
  }
}

async function readRecord(path: string): Promise<SecretRecord> {
  const [record] = parseSecrets(await readFile(path), path);
  if (!record) throw new InputError(`${path} holds no secret.`);
  return record;
}

/** A new name survives a power cut only once its folder is flushed. Windows neither needs nor allows this. */
async function flushFolder(path: string): Promise<void> {
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

function ignore(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}

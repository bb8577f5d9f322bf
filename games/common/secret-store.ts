import { InputError } from "../../prover/errors.js";
import { parseJson } from "../../prover/json.js";

/** The values behind one commitment, such as `{ move: "1", salt: "83…" }`. */
export type Secret = Record<string, string>;

export interface SecretKey {
  /** The hash of the deployment's block. A restarted local chain repeats its id and addresses, but not this. */
  deployment: string;
  /** Lower-case letters, digits and dashes, such as `rps-<commitment>`. */
  name: string;
}

export interface SecretRecord extends SecretKey {
  secret: Secret;
}

/** Secrets are never changed or removed, so two clients cannot undo each other's work. */
export interface SecretStore {
  get(key: SecretKey): Promise<Secret | undefined>;
  /** Stores the secret unless its key is taken. Resolves, once it is durable, to whichever secret the key holds. */
  add(record: SecretRecord): Promise<Secret>;
  list(): Promise<SecretRecord[]>;
}

const FORMAT = "sheepskin-secrets";
const VERSION = 1;

/** Keys become file names, so they hold nothing that a path or a case-blind disk would read differently. */
export function checkSecretKey({ deployment, name }: SecretKey, which = "A secret"): void {
  if (typeof deployment !== "string" || !/^0x[0-9a-f]{64}$/.test(deployment)) {
    throw new InputError(`${which} must have a block hash in lower-case hex as its deployment.`);
  }
  if (typeof name !== "string" || !/^[a-z0-9-]{1,200}$/.test(name)) {
    throw new InputError(`${which} must have a name of 1 to 200 lower-case letters, digits and dashes.`);
  }
}

/** The one format of stored and exported secrets. */
export function formatSecrets(records: SecretRecord[]): string {
  const secrets = records.map(({ deployment, name, secret }) => ({ deployment, name, secret }));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, secrets }, null, 2)}\n`;
}

/** Errors name `source` and never quote the file. */
export function parseSecrets(bytes: Uint8Array, source: string): SecretRecord[] {
  const file = parseJson(bytes, source) as { format?: unknown; version?: unknown; secrets?: unknown } | null;
  if (file?.format !== FORMAT) throw new InputError(`${source} is not a Sheepskin secrets file.`);
  if (!Number.isInteger(file.version)) throw new InputError(`${source} is damaged: its version must be a number.`);
  if (file.version !== VERSION) {
    throw new InputError(`${source} is not in format version ${VERSION}, which this Sheepskin reads. Upgrade it.`);
  }
  if (!Array.isArray(file.secrets)) throw new InputError(`${source} has no list of secrets.`);
  return file.secrets.map((record: SecretRecord | null, index) => {
    const which = `Secret ${index + 1} of ${source}`;
    if (!record || !isSecret(record.secret)) throw new InputError(`${which} is damaged: its values must be strings.`);
    checkSecretKey(record, which);
    return record;
  });
}

function isSecret(value: unknown): value is Secret {
  if (!value || typeof value !== "object" || Array.isArray(value)) return false;
  return Object.values(value).every((part) => typeof part === "string");
}

export async function exportSecrets(store: SecretStore): Promise<string> {
  return formatSecrets(await store.list());
}

/** Adds what `exportSecrets` wrote, and returns how many were new. A damaged or conflicting file adds nothing. */
export async function importSecrets(
  store: SecretStore,
  file: string | Uint8Array,
  source = "The file",
): Promise<number> {
  const canonical = (secret: Secret): string => JSON.stringify(secret, Object.keys(secret).sort());
  const fresh = new MemorySecretStore();
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  for (const record of parseSecrets(bytes, source)) {
    const held = (await store.get(record)) ?? (await fresh.add(record));
    if (canonical(held) !== canonical(record.secret)) {
      throw new InputError(`${source} has a different secret under ${record.name}. Nothing was imported.`);
    }
  }
  const records = await fresh.list();
  for (const record of records) await store.add(record);
  return records.length;
}

/** Forgets everything with its process: for tests, and for bots on a local chain, which ends with them. */
export class MemorySecretStore implements SecretStore {
  readonly #records = new Map<string, SecretRecord>();

  async get({ deployment, name }: SecretKey): Promise<Secret | undefined> {
    return this.#records.get(`${deployment}/${name}`)?.secret;
  }

  async add(record: SecretRecord): Promise<Secret> {
    checkSecretKey(record);
    const key = `${record.deployment}/${record.name}`;
    const held = this.#records.get(key) ?? record;
    this.#records.set(key, held);
    return held.secret;
  }

  async list(): Promise<SecretRecord[]> {
    return [...this.#records.values()];
  }
}

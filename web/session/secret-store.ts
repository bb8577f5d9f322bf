import { type IDBPDatabase, openDB } from "idb";
import {
  checkSecretKey,
  type Secret,
  type SecretKey,
  type SecretRecord,
  type SecretStore,
} from "../../games/common/secret-store.js";

const VERSION = 1;
const SECRETS = "secrets";

/** Secrets in IndexedDB, whose transactions hold across tabs and, unlike localStorage, reach the disk on request. */
export class BrowserSecretStore implements SecretStore {
  readonly #database: Promise<IDBPDatabase>;

  constructor(name = "sheepskin") {
    this.#database = openDB(name, VERSION, {
      upgrade: (database) => database.createObjectStore(SECRETS, { keyPath: ["deployment", "name"] }),
    });
  }

  async get({ deployment, name }: SecretKey): Promise<Secret | undefined> {
    return (await (await this.#database).get(SECRETS, [deployment, name]))?.secret;
  }

  async add({ deployment, name, secret }: SecretRecord): Promise<Secret> {
    checkSecretKey({ deployment, name });
    const { store, done } = (await this.#database).transaction(SECRETS, "readwrite", { durability: "strict" });
    const held: SecretRecord | undefined = await store.get([deployment, name]);
    await Promise.all([held ?? store.add({ deployment, name, secret }), done]);
    return held?.secret ?? secret;
  }

  async list(): Promise<SecretRecord[]> {
    return (await this.#database).getAll(SECRETS);
  }
}

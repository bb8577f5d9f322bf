import { writeFile } from "node:fs/promises";
import { FileSecretStore } from "../../games/common/node/file-secret-store.js";
import { formatSecrets, importSecrets } from "../../games/common/secret-store.js";
import { InputError } from "../../prover/errors.js";
import { report } from "./output.js";
import { MAX_JSON_BYTES, readUserFile } from "./read-file.js";

const counted = (count: number): string => `${count} ${count === 1 ? "secret" : "secrets"}`;

export async function exportTo(file: string): Promise<void> {
  const records = await new FileSecretStore().list();
  // An earlier export may hold the only copy of a secret.
  await writeFile(file, formatSecrets(records), { mode: 0o600, flag: "wx", flush: true }).catch((error) => {
    throw error.code === "EEXIST" ? new InputError(`${file} exists already. Give a new file's name.`) : error;
  });
  report({ file, exported: records.length }, `Wrote ${counted(records.length)} to ${file}. Show it to nobody.`);
}

export async function importFrom(file: string): Promise<void> {
  const store = new FileSecretStore();
  const imported = await importSecrets(store, await readUserFile(file, MAX_JSON_BYTES), file);
  report({ folder: store.folder, imported }, `Added ${counted(imported)} to ${store.folder}.`);
}

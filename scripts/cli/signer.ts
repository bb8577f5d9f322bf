import { type JsonRpcApiProvider, Wallet } from "ethers";
import { isLocalChain, localWallet } from "../../prover/deployment/local-chain.js";
import { InputError } from "../../prover/errors.js";
import { progress } from "./output.js";
import { readJsonFile } from "./read-file.js";

export interface SignerOptions {
  /** An encrypted JSON keystore, as geth, Foundry and ethers write. */
  keystore?: string | undefined;
  /** The funded account to use on the local chain when no key is given. */
  localAccount?: number | undefined;
}

/** The account from `--keystore`, or else from SHEEPSKIN_PRIVATE_KEY. A key is never an argument, which `ps` shows. */
export async function loadSigner(
  provider: JsonRpcApiProvider,
  { keystore, localAccount = 0 }: SignerOptions = {},
): Promise<Wallet> {
  if (keystore) return new Wallet(await unlock(keystore), provider);
  const key = process.env.SHEEPSKIN_PRIVATE_KEY?.trim();
  if (key) {
    try {
      return new Wallet(key.toLowerCase(), provider);
    } catch {
      throw new InputError("SHEEPSKIN_PRIVATE_KEY must be a private key: 64 hexadecimal digits, with or without 0x");
    }
  }
  if (await isLocalChain(provider)) return localWallet(localAccount, provider);
  throw new InputError("This chain needs your own account: pass --keystore <file>, or set SHEEPSKIN_PRIVATE_KEY");
}

async function unlock(path: string): Promise<string> {
  const json = JSON.stringify(await readJsonFile(path));
  const password = process.env.SHEEPSKIN_KEYSTORE_PASSWORD ?? (await askPassword(path));
  progress(`Unlocking ${path}`);
  try {
    return (await Wallet.fromEncryptedJson(json, password)).privateKey;
  } catch (error) {
    const wrongPassword = (error as { argument?: string }).argument === "password";
    throw new InputError(
      wrongPassword ? `Wrong password for ${path}` : `${path} is damaged, or is not an encrypted JSON keystore`,
    );
  }
}

async function askPassword(path: string): Promise<string> {
  if (!process.stdin.isTTY) throw new InputError(`Set SHEEPSKIN_KEYSTORE_PASSWORD to unlock ${path} with no terminal`);
  const { password } = await import("@clack/prompts");
  const answer = await password({ message: `Password for ${path}`, output: process.stderr });
  if (typeof answer === "symbol") throw new InputError("No password was given");
  return answer ?? "";
}

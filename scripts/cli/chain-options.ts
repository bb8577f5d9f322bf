import { Option } from "commander";
import { InputError } from "../../prover/errors.js";

export function localChainPort(): number {
  const text = process.env.CHAIN_PORT?.trim() || "8545";
  if (!/^\d+$/.test(text) || +text > 65_535) throw new InputError("CHAIN_PORT must be a whole number from 0 to 65535.");
  return +text;
}

export function rpcUrl({ rpc }: { rpc?: string | undefined }): string {
  return rpc?.trim() || `http://127.0.0.1:${localChainPort()}`;
}

export function rpcOption(): Option {
  return new Option("--rpc <url>", "the chain's JSON-RPC address; the local chain if left out").env(
    "SHEEPSKIN_RPC_URL",
  );
}

export function keystoreOption(): Option {
  return new Option("--keystore <file>", "an encrypted key to sign with, in place of SHEEPSKIN_PRIVATE_KEY");
}

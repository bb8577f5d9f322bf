import { getBytes, ZeroAddress } from "ethers";
import type { Tricks } from "../../generated/contracts/index.js";
import { InputError } from "../../prover/errors.js";
import { type ClientOptions, ContractClient } from "../common/contract-client.js";

export const TRICK_MAX_BYTES = 140;

export interface Trick {
  /** Anyone may have written it, so show it as text. */
  text: string;
  setBy: string;
}

/** The trick as it will be stored. Throws for one that the contract would refuse. */
export function parseTrick(typed: string): string {
  // The round trip mends half of a surrogate pair, which has no UTF-8 form.
  const bytes = new TextEncoder().encode(typed.trim());
  if (bytes.length === 0) throw new InputError("A trick cannot be empty.");
  if (bytes.length > TRICK_MAX_BYTES) {
    throw new InputError(`A trick has at most ${TRICK_MAX_BYTES} bytes, and that has ${bytes.length}.`);
  }
  return new TextDecoder().decode(bytes);
}

export class TricksClient extends ContractClient<Tricks> {
  constructor(options: ClientOptions) {
    super("Tricks", options);
  }

  /** Undefined until someone sets one. */
  async trick(): Promise<Trick | undefined> {
    const { text, setBy } = await this.read((at) => this.contract.trick(at));
    return setBy === ZeroAddress ? undefined : { text: new TextDecoder().decode(getBytes(text)), setBy };
  }

  async setTrick(text: string): Promise<void> {
    await this.send(this.contract.setTrick.populateTransaction(parseTrick(text)));
  }
}

import type { BaseContract, Contract } from "ethers";
import { ContractClient } from "./contract-client.js";

/** The client of a contract that inherits contracts/common/Credits.sol. */
export class CreditClient<C extends BaseContract> extends ContractClient<C> {
  /** The wei that the contract owes `payee`. */
  credit(payee: string = this.player): Promise<bigint> {
    return this.read((at) => this.#method("creditOf")(payee, at));
  }

  /** Withdraws all of the signer's credit, and returns how much that was. With none, it sends nothing. */
  async withdraw(to: string = this.player): Promise<bigint> {
    if ((await this.credit()) === 0n) return 0n;
    const receipt = await this.send(this.#method("withdrawTo").populateTransaction(to));
    return this.eventsIn(receipt).find(({ name }) => name === "Withdrawn")?.args.amount;
  }

  #method(name: string): Contract[string] {
    return this.contract.getFunction(name);
  }
}

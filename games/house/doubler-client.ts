import { flipWins } from "./chance.js";
import { HouseClient, type OpenOptions, type WagerHistory } from "./house-client.js";

export const DOUBLER_MULTIPLE = 2n;

export interface FlipState extends WagerHistory {
  /** Double the stake or nothing, once that is known. */
  payout: bigint | undefined;
}

export class DoublerClient extends HouseClient {
  /** Stakes wei on even odds of getting double, and returns the wager's id. */
  async flip(stake: bigint, options?: OpenOptions): Promise<bigint> {
    const value = stake + (await this.fees()).wager;
    return this.open(this.contract.flip.populateTransaction(this.player, stake, { value }), options);
  }

  async state(id: bigint): Promise<FlipState> {
    const wager = await this.wagerOfGame("doubler", id);
    const won = wager.answer === undefined ? wager.missed || undefined : flipWins(wager.answer);
    return { ...wager, payout: won === undefined ? undefined : BigInt(won) * DOUBLER_MULTIPLE * wager.stake };
  }
}

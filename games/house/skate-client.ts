import type { SkateSwag } from "../../generated/contracts/index.js";
import { type ClientOptions, ContractClient } from "../common/contract-client.js";
import { OWNER_ERRORS } from "./house-errors.js";

/** Times are in seconds, by the chain's clock. */
export interface Skater {
  level: number;
  /** Zero when the skater may practice. */
  restLeft: number;
  beerLeft: number;
  beerPrice: bigint;
}

export class SkateSwagClient extends ContractClient<SkateSwag> {
  constructor(options: ClientOptions) {
    super("SkateSwag", options, {
      ...OWNER_ERRORS,
      StillResting: ({ readyAt }) =>
        `Your skater rests until ${new Date(Number(readyAt) * 1000).toLocaleTimeString()}.`,
    });
  }

  skater(address: string = this.player): Promise<Skater> {
    return this.read(async (at, head) => {
      const [{ level, beerUntil }, readyAt, beerPrice] = await Promise.all([
        this.contract.skaterOf(address, at),
        this.contract.readyAt(address, at),
        this.contract.BEER_PRICE(at),
      ]);
      const until = (time: bigint): number => Math.max(0, Number(time) - head.timestamp);
      return { level: Number(level), restLeft: until(readyAt), beerLeft: until(beerUntil), beerPrice };
    });
  }

  async practice(): Promise<void> {
    await this.send(this.contract.practice.populateTransaction());
  }

  async buyBeer(): Promise<void> {
    const value = await this.read((at) => this.contract.BEER_PRICE(at));
    await this.send(this.contract.buyBeer.populateTransaction({ value }));
  }

  /** For the owner. Returns the wei collected. */
  async collectBeerMoney(): Promise<bigint> {
    const receipt = await this.send(this.contract.collectBeerMoney.populateTransaction());
    return this.eventsIn(receipt)[0]?.args.amount;
  }
}

import { toBeHex } from "ethers";
import { HouseClient, type HouseTerms, type OpenOptions, type Wager, type WagerHistory } from "./house-client.js";
import {
  bestRoulettePayout,
  ROULETTE_KINDS,
  ROULETTE_SPOTS,
  type RouletteChip,
  type RouletteSpot,
  roulettePayout,
  winningNumber,
} from "./roulette-rules.js";

export interface RouletteBet extends RouletteChip {
  player: string;
}

export interface RouletteTable {
  /** The round that takes bets. */
  round: bigint;
  bets: RouletteBet[];
  /** The round before, from its spin until it is settled. The wheel cannot spin while it awaits its answer. */
  spinning: { wager: Wager; bets: RouletteBet[] } | undefined;
}

export interface SpinState extends WagerHistory {
  round: bigint;
  /** Where the ball landed. A missed spin has no number. */
  number: number | undefined;
}

/** How far back past rounds are looked for by default; public nodes refuse much more in one query. */
const RECENT_BLOCKS = 10_000;

export class RouletteClient extends HouseClient {
  /** Its `largestPayout` is the wheel's, which is lower than the other games'. */
  override async terms(): Promise<HouseTerms> {
    const largest = this.read((at) => this.contract.largestRouletteBet(1, at));
    const [terms, largestPayout] = await Promise.all([super.terms(), largest]);
    return { ...terms, largestPayout };
  }

  table(): Promise<RouletteTable> {
    return this.read(async (at, head) => {
      const [table, wagers] = await Promise.all([this.contract.rouletteTable(at), this.openWagersAt(head)]);
      const wager = wagers.find(({ game }) => game === "roulette");
      const spinning = wager && { wager, bets: table.spinning.map(toBet) };
      return { round: table.round, bets: table.open.map(toBet), spinning };
    });
  }

  /** Places the chips in one transaction, and returns the round that they joined. */
  async bet(chips: readonly RouletteChip[]): Promise<bigint> {
    const { chip: fee } = await this.fees();
    const value = chips.reduce((sum, { stake }) => sum + stake + fee, 0n);
    const encoded = chips.map(({ spot, stake }) => ({
      kind: ROULETTE_KINDS.indexOf(spot.kind),
      choice: spot.choice,
      stake,
    }));
    const receipt = await this.send(this.contract.placeBets.populateTransaction(encoded, { value }));
    return this.eventsIn(receipt).find(({ name }) => name === "BetPlaced")?.args.round;
  }

  /** Closes the round, and returns the id of its wager. */
  async spin(round: bigint, options?: OpenOptions): Promise<bigint> {
    return this.open(this.contract.spin.populateTransaction(round, { value: (await this.fees()).wager }), options);
  }

  /** The id of a round's wager, whoever spun it, or undefined if it has not been spun in the last `blocks`. */
  async spinOfRound(round: bigint, blocks = RECENT_BLOCKS): Promise<bigint | undefined> {
    const topics = [this.contract.interface.getEvent("Spun").topicHash, null, toBeHex(round, 32)];
    return (await this.events({ topics, fromBlock: await this.#blocksAgo(blocks) }))[0]?.args.id;
  }

  /** Everyone's bets in a round, open or settled, that were placed in the last `blocks`. */
  async betsOfRound(round: bigint, blocks = RECENT_BLOCKS): Promise<RouletteBet[]> {
    const topics = [this.contract.interface.getEvent("BetPlaced").topicHash, toBeHex(round, 32)];
    const events = await this.events({ topics, fromBlock: await this.#blocksAgo(blocks) });
    return events.map(({ args: { player, stake, kind, choice } }) => toBet({ player, stake, kind, choice }));
  }

  async state(id: bigint): Promise<SpinState> {
    const wager = await this.wagerOfGame("roulette", id);
    const round = wager.events.find(({ name }) => name === "Spun")?.args.round;
    return { ...wager, round, number: wager.answer === undefined ? undefined : winningNumber(wager.answer) };
  }

  /** The numbers of the rounds that were spun in the last `blocks`, oldest first. */
  async recentNumbers(blocks = RECENT_BLOCKS): Promise<{ round: bigint; number: number }[]> {
    const names = (["Spun", "Answered"] as const).map((name) => this.contract.interface.getEvent(name).topicHash);
    const events = await this.events({ topics: [names], fromBlock: await this.#blocksAgo(blocks) });
    const rounds = new Map(events.filter(({ name }) => name === "Spun").map(({ args }) => [args.id, args.round]));
    return events
      .filter(({ name, args }) => name === "Answered" && rounds.has(args.id))
      .map(({ args }) => ({ round: rounds.get(args.id), number: winningNumber(args.value) }));
  }

  async #blocksAgo(blocks: number): Promise<number> {
    return Math.max(this.deployed.blockNumber, (await this.head()).number - blocks);
  }
}

/** What one player's chips in a spin return, once that is known. */
export function spinPayout({ missed, number }: SpinState, chips: readonly RouletteChip[]): bigint | undefined {
  if (missed) return bestRoulettePayout(chips);
  return number === undefined ? undefined : roulettePayout(chips, number);
}

function toBet(bet: { player: string; stake: bigint; kind: bigint; choice: bigint }): RouletteBet {
  const [kind, choice] = [ROULETTE_KINDS[Number(bet.kind)], Number(bet.choice)];
  const spot = ROULETTE_SPOTS.find((spot) => spot.kind === kind && spot.choice === choice) as RouletteSpot;
  return { player: bet.player, spot, stake: bet.stake };
}

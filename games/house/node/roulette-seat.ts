import { formatAmount } from "../../common/amounts.js";
import type { Terminal } from "../../common/node/terminal.js";
import { type RouletteBet, type RouletteClient, spinPayout } from "../roulette-client.js";
import { pocketColor, type RouletteChip, roulettePayout } from "../roulette-rules.js";
import { awaitAnswer, conclude, type Ending } from "./at-the-table.js";

interface Spin extends Ending {
  round: bigint;
  number: number | undefined;
}

/** The player's chips, by round. Anyone may spin at any time, so each action first looks for rounds that have closed. */
export class RouletteSeat {
  readonly spins: Spin[] = [];
  /** The player's chips in the last round that had any. */
  lastChips: RouletteChip[] = [];
  readonly #chips = new Map<bigint, RouletteChip[]>();
  readonly #terminal: Terminal;
  readonly #client: RouletteClient;

  constructor(terminal: Terminal, client: RouletteClient) {
    this.#terminal = terminal;
    this.#client = client;
  }

  get hasBets(): boolean {
    return this.#chips.size > 0;
  }

  /** Takes over the bets that an earlier run left, and returns whether there were any. */
  async pickUp(): Promise<boolean> {
    const { round, bets, spinning } = await this.#client.table();
    const own = (all: RouletteBet[] = []): RouletteBet[] => all.filter(({ player }) => player === this.#client.player);
    for (const chip of own(spinning?.bets)) this.#record(round - 1n, chip);
    for (const chip of own(bets)) this.#record(round, chip);
    const found = this.hasBets;
    await this.catchUp();
    return found;
  }

  async bet(chips: RouletteChip[]): Promise<void> {
    await this.catchUp();
    const round = await this.#client.bet(chips);
    for (const chip of chips) this.#record(round, chip);
  }

  async spin(): Promise<void> {
    const { round, spinning } = await this.#client.table();
    if (!this.hasBets || this.#chips.has(round)) {
      if (spinning) await awaitAnswer(this.#terminal, this.#client, spinning.wager.id);
      const id = await this.#client.spin(round, { signal: this.#terminal.signal }).catch((error) => {
        if (error?.errorName !== "RoundNotOpen") throw error;
      });
      if (id !== undefined && !this.#chips.has(round)) await this.#watch(id, []);
    }
    await this.catchUp();
  }

  /** Shows the result of each round with the player's chips that has been spun. */
  async catchUp(): Promise<void> {
    const { round: open, spinning } = await this.#client.table();
    for (const [round, chips] of this.#chips) {
      if (round === open) continue;
      const id = (round === open - 1n ? spinning?.wager.id : undefined) ?? (await this.#client.spinOfRound(round));
      if (id !== undefined) await this.#watch(id, chips);
      this.#chips.delete(round);
    }
  }

  async #watch(id: bigint, chips: RouletteChip[]): Promise<void> {
    await awaitAnswer(this.#terminal, this.#client, id);
    const state = await this.#client.state(id);
    const { round, number, missed } = state;
    if (number !== undefined) {
      const pocket = this.#terminal.style("bold", `${number} ${pocketColor(number)}`);
      this.#terminal.say(`Round ${round}: the ball lands on ${pocket}.`);
      for (const chip of chips.length > 1 ? chips : []) {
        const returned = roulettePayout([chip], number);
        this.#terminal.say(`  ${describe(chip)} ${returned > 0n ? `returns ${formatAmount(returned)}` : "loses"}`);
      }
    }
    const staked = chips.reduce((sum, { stake }) => sum + stake, 0n);
    const payout = spinPayout(state, chips) ?? 0n;
    if (staked > 0n) await conclude(this.#terminal, this.#client, { id, missed, staked, payout });
    if (chips.length > 0) this.lastChips = chips;
    this.spins.push({ id, round, number, staked, payout, missed });
  }

  #record(round: bigint, chip: RouletteChip): void {
    this.#chips.set(round, [...(this.#chips.get(round) ?? []), chip]);
    this.#terminal.say(`Round ${round}: you have ${describe(chip)}.`);
  }
}

function describe({ stake, spot }: RouletteChip): string {
  return `${formatAmount(stake)} on ${spot.name}`;
}

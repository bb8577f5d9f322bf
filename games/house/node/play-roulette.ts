import { InputError } from "../../../prover/errors.js";
import { formatAmount } from "../../common/amounts.js";
import type { PlayContext } from "../../common/node/game.js";
import type { Terminal } from "../../common/node/terminal.js";
import type { HouseTerms } from "../house-client.js";
import { type RouletteBet, RouletteClient, spinPayout } from "../roulette-client.js";
import { pocketColor, type RouletteChip, rouletteSpot } from "../roulette-rules.js";
import { parseStake } from "../stakes.js";
import { awaitAnswer, cashOut, conclude, isQuit, unlessRefused } from "./at-the-table.js";

const HELP = `Type a bet such as "0.01 on red", or "spin", or "q" to leave. A win returns, with its stake:
  2x   red, black, even, odd, low, high
  3x   column 1 to 3, dozen 1 to 3
  36x  a number from 0 to 36`;

export async function playRoulette(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new RouletteClient(context);
  await client.settle(terminal.signal);
  const seat = new Seat(terminal, client);
  const resumed = await seat.pickUp();

  if (typeof flags.bet === "string") {
    const terms = await client.terms();
    const chips = flags.bet.split(/;|,\s/).map((text) => parseChip(text, terms));
    // The same command, run again after a crash, must finish its bets and not make them again.
    if (!resumed) await seat.bet(chips);
    if (seat.hasBets) await seat.spin();
  } else {
    terminal.say(HELP);
    for (;;) {
      const terms = await client.terms();
      const parse = (answer: string): RouletteChip | "spin" | "quit" => {
        if (isQuit(answer)) return "quit";
        return /^s(pin)?$/i.test(answer) ? "spin" : parseChip(answer, terms);
      };
      const wish = await terminal.ask("Your bet:", parse, seat.hasBets ? { initial: "spin" } : {});
      if (wish === "quit") break;
      await unlessRefused(terminal, () => (wish === "spin" ? seat.spin() : seat.bet([wish])));
    }
    await seat.catchUp();
    if (seat.hasBets) terminal.say("Your bets stay on the table for the next spin.");
  }
  return { spins: seat.spins, withdrawn: await cashOut(terminal, client) };
}

/** `0.01 on red`. The word between keeps `1 17` from being read the wrong way round. */
export function parseChip(text: string, terms: HouseTerms): RouletteChip {
  const [, amount, name] = /^(.+)\son\s(.+)$/is.exec(text.trim()) ?? [];
  if (!amount || !name) throw new InputError('Write a bet as an amount of ETH and a place, such as "0.01 on red".');
  const spot = rouletteSpot(name);
  return { spot, stake: parseStake(amount, terms, spot.multiple) };
}

/** The player's chips, by round. Anyone may spin at any time, so each action first looks for rounds that have closed. */
class Seat {
  readonly spins: unknown[] = [];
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
      const id = await this.#client.spin(round).catch((error) => {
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
    }
    const staked = chips.reduce((sum, { stake }) => sum + stake, 0n);
    const payout = spinPayout(state, chips) ?? 0n;
    if (staked > 0n) await conclude(this.#terminal, this.#client, { id, missed, staked, payout });
    this.spins.push({ id, round, number, staked, payout, missed });
  }

  #record(round: bigint, chip: RouletteChip): void {
    this.#chips.set(round, [...(this.#chips.get(round) ?? []), chip]);
    this.#terminal.say(`Round ${round}: you have ${formatAmount(chip.stake)} on ${chip.spot.name}.`);
  }
}

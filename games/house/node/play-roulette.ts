import { InputError } from "../../../prover/errors.js";
import { formatAmount } from "../../common/amounts.js";
import type { PlayContext } from "../../common/node/game.js";
import type { Terminal } from "../../common/node/terminal.js";
import type { HouseTerms } from "../house-client.js";
import { RouletteClient } from "../roulette-client.js";
import { type RouletteChip, rouletteSpot } from "../roulette-rules.js";
import { parseStake } from "../stakes.js";
import { isHelp, isQuit, sayNoNewBet, unlessRefused, visit } from "./at-the-table.js";
import { RouletteSeat } from "./roulette-seat.js";

export async function playRoulette(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new RouletteClient(context);
  const seat = new RouletteSeat(terminal, client);
  const { endings, withdrawn } = await visit(terminal, client, async () => {
    if (typeof flags.bet === "string") await playOnce(terminal, client, seat, flags.bet);
    else await playUntilQuit(terminal, client, seat);
    return seat.spins;
  });
  return { spins: endings, withdrawn };
}

async function playOnce(terminal: Terminal, client: RouletteClient, seat: RouletteSeat, bets: string): Promise<void> {
  // The same command, run again after a crash, must finish its bets and not make them again.
  const resumed = await seat.pickUp();
  if (!resumed) await seat.bet(parseChips(bets, await client.terms()));
  if (seat.hasBets) await seat.spin();
  if (resumed) sayNoNewBet(terminal);
}

async function playUntilQuit(terminal: Terminal, client: RouletteClient, seat: RouletteSeat): Promise<void> {
  terminal.say(help(await client.terms()));
  await seat.pickUp();
  for (;;) {
    const terms = await client.terms();
    const parse = (answer: string): RouletteChip[] | "spin" | "help" | "quit" => {
      if (isQuit(answer)) return "quit";
      if (isHelp(answer)) return "help";
      if (/^a(gain)?$/i.test(answer) && seat.lastChips.length > 0) return seat.lastChips;
      return /^s(pin)?$/i.test(answer) ? "spin" : parseChips(answer, terms);
    };
    const initial = seat.hasBets ? "spin" : seat.lastChips.length > 0 ? "again" : "";
    if (!seat.hasBets) terminal.say();
    const wish = await terminal.ask("Your bet, or q to leave:", parse, { initial });
    if (wish === "quit") break;
    if (wish === "help") terminal.say(help(terms));
    else await unlessRefused(terminal, () => (wish === "spin" ? seat.spin() : seat.bet(wish)));
  }
  await seat.catchUp();
  if (seat.hasBets) terminal.say("Your bets stay on the table for the next spin, and any win is kept for you.");
}

function help({ smallestBet, fees }: HouseTerms): string {
  return `Roulette. Type bets such as "0.01 on red; 0.002 on 17", and then "spin".
"again" repeats your last bets. A win returns, with its stake:
  2x   red, black, even, odd, low (1-18), high (19-36)
  3x   column 1 to 3, dozen 1 to 3
  36x  a number from 0 to 36
The smallest bet is ${formatAmount(smallestBet)}.
Each prepays ${formatAmount(fees.chip)} of the house's gas, and a spin ${formatAmount(fees.wager)}.`;
}

/** `0.01 on red; 0.002 on 17`. A number needs its `on`, or `1 17` could be read the wrong way round. */
export function parseChips(text: string, terms: HouseTerms): RouletteChip[] {
  const bets = text.replace(/[;,\s]+$/, "").split(/;|,\s|\sand\s/i);
  return bets.map((bet) => {
    const match = /^(.+)\son\s(.+)$/is.exec(bet) ?? /^\s*([\d.,]+(?:\s*eth)?)\s+(.*[a-z].*)$/is.exec(bet);
    const [, amount, name] = match ?? [];
    if (!amount || !name) throw new InputError('Write a bet as an amount of ETH and a place, such as "0.01 on red".');
    const spot = rouletteSpot(name);
    return { spot, stake: parseStake(amount, terms, spot.multiple) };
  });
}

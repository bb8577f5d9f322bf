// What the three games of chance share in the terminal.
import { RuleError, SheepskinError } from "../../../prover/errors.js";
import { formatAmount, formatDuration } from "../../common/amounts.js";
import { pause } from "../../common/chain.js";
import type { PlayContext } from "../../common/node/game.js";
import type { Terminal } from "../../common/node/terminal.js";
import { type HouseClient, MISSED_ANSWER } from "../house-client.js";
import { parseStake } from "../stakes.js";

/** The keeper is paid to settle, so it gets this many looks at the chain before the player pays to do it. */
const LOOKS_BEFORE_SETTLING = 30;
const USUAL_STAKE = 10n ** 16n;

export const isQuit = (answer: string): boolean => /^(q|quit|exit)$/i.test(answer);
export const isHelp = (answer: string): boolean => /^(\?|help|rules)$/i.test(answer);

/** How a wager ended for the player. `payout` includes the stakes. */
export interface Ending {
  id: bigint;
  missed: boolean;
  staked: bigint;
  payout: bigint;
}

/** One stay at a table: `play` runs once nothing is in flight, and what it won is then summed up and cashed out. */
export async function visit<T extends Ending>(
  terminal: Terminal,
  client: HouseClient,
  play: () => Promise<T[]>,
): Promise<{ endings: T[]; withdrawn: bigint }> {
  await client.settle(terminal.signal);
  const mentionCredit = async (): Promise<void> => {
    const credit = await client.credit();
    if (credit > 0n) terminal.say(`The house owes you ${formatAmount(credit)}. Leaving with q cashes it out.`);
  };
  await mentionCredit();
  const endings = await play().catch(async (error) => {
    if (error?.code === "left") await mentionCredit();
    throw error;
  });

  const net = endings.reduce((sum, { payout, staked }) => sum + payout - staked, 0n);
  const standing = net === 0n ? "even" : `${formatAmount(net < 0n ? -net : net)} ${net < 0n ? "down" : "up"}`;
  if (endings.length > 1) terminal.say(`After ${endings.length} games you are ${standing}, before gas.`);
  const withdrawn = await client.withdraw();
  if (withdrawn > 0n) terminal.say(`Cashed out ${formatAmount(withdrawn)}.`);
  return { endings, withdrawn };
}

export function sayNoNewBet(terminal: Terminal): void {
  terminal.say("That was left from an earlier run, so no new bet was made. Run this again to make it.");
}

/**
 * Plays the wagers that an earlier run left open, and then one for `--stake`, or else one for each stake that is typed.
 * @returns What `play` gave for each.
 */
export async function playWagers<T>(
  { terminal, flags }: PlayContext,
  client: HouseClient,
  game: { name: "doubler" | "blackjack"; multiple: bigint; open(stake: bigint): Promise<bigint> },
  play: (id: bigint) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  for (const id of await client.unfinished(game.name)) {
    terminal.say("Picking up where you left off.");
    results.push(await play(id));
  }
  if (typeof flags.stake === "string") {
    // The same command, run again after a crash, must finish its bet and not make another.
    if (results.length > 0) sayNoNewBet(terminal);
    else results.push(await play(await game.open(parseStake(flags.stake, await client.terms(), game.multiple))));
    return results;
  }

  for (let last: bigint | undefined; ; ) {
    const terms = await client.terms();
    if (!terms.takingBets) {
      terminal.say("The house is not taking bets just now.");
      return results;
    }
    if (terms.largestPayout / game.multiple < terms.smallestBet) {
      terminal.say("The house's bankroll cannot cover a bet just now.");
      return results;
    }
    if (last === undefined) {
      const range = `${formatAmount(terms.smallestBet)} to ${formatAmount(terms.largestPayout / game.multiple)}`;
      terminal.say(`Bets run from ${range}.\nEach bet prepays ${formatAmount(terms.fees.wager)} of the house's gas.`);
    }
    const parse = (answer: string): bigint | undefined =>
      isQuit(answer) ? undefined : parseStake(answer, terms, game.multiple);
    terminal.say();
    const stake = await terminal.ask("Your stake, or q to leave:", parse, {
      initial: formatAmount(last ?? USUAL_STAKE),
    });
    if (stake === undefined) return results;
    last = stake;
    const id = await unlessRefused(terminal, () => game.open(stake));
    if (id !== undefined) results.push(await play(id));
  }
}

/** Shows a refusal and goes on, so that a lost race or too large a stake does not end the session. */
export async function unlessRefused<T>(terminal: Terminal, action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    const unaffordable = error instanceof SheepskinError && error.code === "insufficient_funds";
    if (!(error instanceof RuleError || unaffordable)) throw error;
    terminal.say(terminal.style("yellow", error.message));
    return undefined;
  }
}

export function awaitAnswer(terminal: Terminal, client: HouseClient, id: bigint): Promise<void> {
  return client.untilAnswered(id, {
    signal: terminal.signal,
    onWait: ({ secondsLeft = 0 }) => terminal.status("Waiting for the house", formatDuration(secondsLeft)),
  });
}

/** Says how a wager ended, and sees that its winnings are credited. */
export async function conclude(
  terminal: Terminal,
  client: HouseClient,
  { id, missed, staked, payout }: Ending,
): Promise<void> {
  if (missed) terminal.say(MISSED_ANSWER);
  if (payout > staked) terminal.say(terminal.style("green", `You win ${formatAmount(payout - staked)}.`));
  else if (payout < staked) terminal.say(terminal.style("red", `You lose ${formatAmount(staked - payout)}.`));
  else terminal.say("You break even.");
  if (payout === 0n) return;

  for (let looks = missed ? 0 : LOOKS_BEFORE_SETTLING; (await client.wager(id)).status !== "settled"; looks--) {
    terminal.signal.throwIfAborted();
    terminal.status("Crediting your account");
    if (looks > 0) await pause(client.pollMs, terminal.signal);
    else await client.claim(id);
  }
}

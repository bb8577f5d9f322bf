// What the three games of chance share in the terminal.
import { RuleError } from "../../../prover/errors.js";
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
  await client.settle(terminal.signal);
  const results: T[] = [];
  for (const id of await client.unfinished(game.name)) {
    terminal.say("Picking up where you left off.");
    results.push(await play(id));
  }
  if (typeof flags.stake === "string") {
    // The same command, run again after a crash, must finish its bet and not make another.
    if (results.length > 0) return results;
    return [await play(await game.open(parseStake(flags.stake, await client.terms(), game.multiple)))];
  }

  for (let last = USUAL_STAKE; ; ) {
    const terms = await client.terms();
    if (!terms.takingBets) {
      terminal.say("The house is not taking bets just now.");
      return results;
    }
    if (results.length === 0) {
      const range = `${formatAmount(terms.smallestBet)} to ${formatAmount(terms.largestPayout / game.multiple)}`;
      terminal.say(`Bets run from ${range}. Each also prepays ${formatAmount(terms.fees.wager)} of the house's gas.`);
    }
    const parse = (answer: string): bigint | undefined =>
      isQuit(answer) ? undefined : parseStake(answer, terms, game.multiple);
    const stake = await terminal.ask("Your stake, or q to leave:", parse, { initial: formatAmount(last) });
    if (stake === undefined) return results;
    last = stake;
    const id = await unlessRefused(terminal, () => game.open(stake));
    if (id !== undefined) results.push(await play(id));
  }
}

/** Shows a refusal and goes on, so that losing a race does not end the session. */
export async function unlessRefused<T>(terminal: Terminal, action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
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
  { id, missed, staked, payout }: { id: bigint; missed: boolean; staked: bigint; payout: bigint },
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

export async function cashOut(terminal: Terminal, client: HouseClient): Promise<bigint> {
  const withdrawn = await client.withdraw();
  terminal.say(withdrawn > 0n ? `Cashed out ${formatAmount(withdrawn)}.` : "You have nothing to cash out.");
  return withdrawn;
}

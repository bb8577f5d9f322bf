import type { LogDescription } from "ethers";
import { explainChainError } from "../../games/common/chain-errors.js";
import { POKER_ERRORS } from "../../games/poker/errors.js";
import { ACTIONS, type PokerActionName, phaseOf, seatsIn } from "../../games/poker/table.js";
import { RuleError, SheepskinError } from "../../prover/errors.js";
import type { RecordedHand, RecordedStep } from "./phh.js";
import type { ScriptedTables } from "./scripted-tables.js";
import { cardsAtShowdown } from "./showdown-cards.js";

/** A raise that the table's rules refuse, and that PokerKit, which writes most PHH files, allows. */
export class LooseRaise extends Error {}

/** Throws unless the table takes every recorded action and ends with the recorded stacks. */
export async function replayHand(tables: ScriptedTables, hand: RecordedHand, { reopen = false } = {}): Promise<void> {
  // A table's first small blind is in seat 0. Heads-up, that is the button, whom the file lists last.
  const seatOf = (player: number): number => (hand.stacks.length === 2 ? 1 - player : player);
  const bySeat = <T>(items: T[]): T[] => items.map((_, seat) => items[seatOf(seat)] as T);

  const id = await tables.open(bySeat(hand.stacks), hand.bigBlind);
  await tables.play(0, "startHand", id);
  await tables.deal("dealCards", id);
  const betting = new RecordedBetting(tables, id, reopen);
  for (const step of hand.steps) {
    await betting.play(step.kind === "board" ? step : { ...step, player: seatOf(step.player) }).catch((error) => {
      const reason = explainChainError(error, tables.contract.interface, POKER_ERRORS);
      throw reason instanceof SheepskinError ? new RuleError(`At '${step.text}': ${reason.message}`) : reason;
    });
  }
  const [, phase, , live] = await tables.contract.progressOf(id);
  let events: LogDescription[] = [];
  if (phaseOf(phase) === "awaitingShowdown") {
    events = await tables.deal("showdown", id, cardsAtShowdown(hand, seatsIn(live).map(seatOf)));
  }

  const { seats } = await tables.contract.getTable(id);
  const stacks = bySeat([...seats].map(({ stack }) => Number(stack)));
  const gaps = stacks.map((stack, player) => stack - (hand.finalStacks[player] as number));
  // A record may round each share of a split pot, as 33.33 for a third of 100.
  const conserved = Math.abs(gaps.reduce((sum, gap) => sum + gap)) < 0.1;
  if (conserved && gaps.every((gap, player) => Math.abs(gap) <= oddChips(events, seatOf(player)))) return;
  const show = (amounts: number[]): string => amounts.map((amount) => amount / hand.scale).join(", ");
  const when = ["idle", "awaitingShowdown"].includes(phaseOf(phase)) ? "" : "The record stops before the hand ends. ";
  throw new RuleError(`${when}The stacks are ${show(stacks)}, but the record has ${show(hand.finalStacks)}.`);
}

class RecordedBetting {
  /** By how much each of this street's bets and raises went up, since the last one that left its player chips. */
  #allInRaises: bigint[] = [];
  #largestRaise = 0n;

  constructor(
    private readonly tables: ScriptedTables,
    private readonly id: bigint,
    private readonly reopen: boolean,
  ) {}

  /** The step's player is a seat. */
  async play(step: RecordedStep): Promise<void> {
    const { tables, id } = this;
    if (step.kind === "board") {
      [this.#allInRaises, this.#largestRaise] = [[], 0n];
      await tables.deal("dealCommunityCards", id, step.cards);
      return;
    }
    const act = (action: PokerActionName, amount = 0n): Promise<unknown> =>
      tables.play(step.player, "playHand", id, ACTIONS.indexOf(action), amount);
    if (step.kind === "fold") return void (await act("fold"));

    const { hand, options, seats, level, streetLevel } = await tables.contract.getTable(id);
    if (step.kind !== "raise") {
      // The table does not wait for a check from the only player who still has chips.
      const isLastAble = (hand.live & ~hand.allIn) === 1n << BigInt(step.player);
      if (!isLastAble || phaseOf(hand.phase) === "betting") await act(options.callTo === 0n ? "check" : "call");
      return;
    }

    const { stack = 0n, committed = 0n } = seats[step.player] ?? {};
    if (options.maxRaiseTo === 0n && seatsIn(hand.acted).includes(step.player) && this.#reopenedForPokerKit()) {
      if (!this.reopen) throw new LooseRaise(`'${step.text}' raises a short all-in, which the table does not allow.`);
      await tables.play(0, "reopenBetting", id);
    }
    await act("raise", step.to);
    const raise = streetLevel + step.to - level;
    if (raise > this.#largestRaise) this.#largestRaise = raise;
    this.#allInRaises = streetLevel + step.to === committed + stack ? [...this.#allInRaises, raise] : [];
  }

  /**
   * The table asks whether the bet has gone up by a full raise since the player acted. PokerKit asks whether the latest
   * run of all-ins adds up to the street's largest raise, however small that is and whenever the player acted.
   */
  #reopenedForPokerKit(): boolean {
    return this.#allInRaises.reduce((sum, raise) => sum + raise, 0n) >= this.#largestRaise;
  }
}

/** Card rooms differ in who gets the chips that a split pot leaves over, so a winner of one may be off by those. */
function oddChips(events: LogDescription[], seat: number): number {
  return events
    .filter(({ name, args }) => name === "PotAwarded" && seatsIn(args.winners).includes(seat))
    .reduce((sum, { args }) => sum + (Number(args.amount) % seatsIn(args.winners).length), 0);
}

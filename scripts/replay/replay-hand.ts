import type { LogDescription } from "ethers";
import { explainChainError } from "../../games/common/chain-errors.js";
import { ACTIONS, phaseOf, seatsIn } from "../../games/poker/table.js";
import { RuleError, SheepskinError } from "../../prover/errors.js";
import { type RecordedHand, type RecordedStep, readHand } from "./phh.js";
import type { ScriptedTables } from "./scripted-tables.js";

/** Plays one hand of a PHH file at a new table. Resolves to why it failed, or to nothing if it passed. */
export async function replayRecord(tables: ScriptedTables, record: unknown): Promise<string | undefined> {
  try {
    await replayHand(tables, readHand(record));
    return undefined;
  } catch (error) {
    return reasonFor(tables, error);
  }
}

async function replayHand(tables: ScriptedTables, hand: RecordedHand): Promise<void> {
  // A table's first small blind is in seat 0. Heads-up, that is the button, whom the file lists last.
  const seatOf = (player: number): number => (hand.stacks.length === 2 ? 1 - player : player);
  const bySeat = <T>(items: T[]): T[] => items.map((_, seat) => items[seatOf(seat)] as T);

  const id = await tables.open(bySeat(hand.stacks), hand.bigBlind);
  await tables.play(0, "startHand", id);
  await tables.deal("dealCards", id);
  let events: LogDescription[] = [];
  for (const step of hand.steps) {
    events = await playStep(tables, id, step, seatOf).catch((error) => {
      throw new RuleError(`At '${step.text}': ${reasonFor(tables, error)}`);
    });
  }
  const [, phase, , live] = await tables.contract.progressOf(id);
  if (phaseOf(phase) === "awaitingShowdown") {
    const holeCards = seatsIn(live).map((seat) => bySeat(hand.holeCards)[seat]);
    if (holeCards.some((cards) => cards?.length !== 2)) throw new RuleError("A hand at showdown is not recorded.");
    events = await tables.deal("showdown", id, holeCards);
  } else if (phaseOf(phase) !== "idle") {
    throw new RuleError("The record ends before the hand does.");
  }

  const { seats } = await tables.contract.getTable(id);
  const stacks = bySeat([...seats].map(({ stack }) => Number(stack)));
  const gaps = stacks.map((stack, player) => stack - (hand.finalStacks[player] as number));
  const conserved = Math.abs(gaps.reduce((sum, gap) => sum + gap)) < 0.01;
  if (!conserved || gaps.some((gap, player) => Math.abs(gap) > oddChips(events, seatOf(player)))) {
    const show = (amounts: number[]): string => amounts.map((amount) => amount / hand.scale).join(", ");
    throw new RuleError(`The stacks end as ${show(stacks)}, but the record has ${show(hand.finalStacks)}.`);
  }
}

async function playStep(
  tables: ScriptedTables,
  id: bigint,
  step: RecordedStep,
  seatOf: (player: number) => number,
): Promise<LogDescription[]> {
  if (step.kind === "board") return tables.deal("dealCommunityCards", id, step.cards);
  const seat = seatOf(step.player);
  if (step.kind === "raise") return tables.play(seat, "playHand", id, ACTIONS.indexOf("raise"), step.to);
  if (step.kind === "fold") return tables.play(seat, "playHand", id, ACTIONS.indexOf("fold"), 0);
  const { options } = await tables.contract.getTable(id);
  return tables.play(seat, "playHand", id, ACTIONS.indexOf(options.callTo === 0n ? "check" : "call"), 0);
}

/** Card rooms differ in who gets the chips that a split pot leaves over, so a winner of one may be off by those. */
function oddChips(events: LogDescription[], seat: number): number {
  return events
    .filter(({ name, args }) => name === "PotAwarded" && seatsIn(args.winners).includes(seat))
    .reduce((sum, { args }) => sum + (Number(args.amount) % seatsIn(args.winners).length), 0);
}

function reasonFor(tables: ScriptedTables, error: unknown): string {
  const explained = explainChainError(error, tables.contract.interface, {});
  if (explained instanceof SheepskinError) return explained.message;
  throw explained;
}

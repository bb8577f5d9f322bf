// Reads no-limit hold'em hands in the Poker Hand History format, which is TOML.
import { parse, TomlError } from "smol-toml";
import { parseCard } from "../../games/poker/cards.js";
import { MAX_SEATS } from "../../games/poker/table.js";
import { InputError } from "../../prover/errors.js";

/** Players count from 0 in the file's order, which ends with the button. Amounts are whole chips. */
export type RecordedStep =
  | { kind: "fold" | "checkOrCall"; player: number; text: string }
  | { kind: "raise"; player: number; to: bigint; text: string }
  | { kind: "board"; cards: number[]; text: string };

export interface RecordedHand {
  /** How many chips make one of the file's units: 1, or 100 where it counts in cents. */
  scale: number;
  bigBlind: bigint;
  stacks: bigint[];
  /** A record may split a chip. */
  finalStacks: number[];
  /** Undefined for a player whose cards the record never shows. */
  holeCards: (number[] | undefined)[];
  /** Those who gave up their hand at the showdown. */
  muckers: number[];
  steps: RecordedStep[];
}

type Fields = Record<string, unknown>;

const SCALES = [1, 100, 10_000, 1_000_000];

/** The fields of each hand by its heading. A file with no headings is one hand. */
export function splitHands(bytes: Uint8Array, source: string): [name: string, fields: unknown][] {
  let file: Fields;
  try {
    file = parse(new TextDecoder().decode(bytes));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(`${source} is not a PHH file. Line ${error.line}: ${error.message.split("\n")[0]}`);
  }
  const headed = Object.entries(file).filter(([, value]) => Object(value) === value && !Array.isArray(value));
  const hands: [string, unknown][] = "variant" in file || "actions" in file ? [["1", file]] : headed;
  if (hands.length === 0) throw new InputError(`${source} holds no hands.`);
  return hands;
}

export function readHand(record: unknown): RecordedHand {
  const fields = Object(record) as Fields;
  if (fields.variant !== "NT") throw new InputError("Only no-limit hold'em, variant 'NT', can be replayed.");
  const stacks = numbers(fields, "starting_stacks");
  const finalStacks = numbers(fields, "finishing_stacks");
  if (stacks.length < 2 || stacks.length > MAX_SEATS) throw new InputError(`A table has 2 to ${MAX_SEATS} seats.`);
  if (finalStacks.length !== stacks.length) throw new InputError("The two lists of stacks differ in length.");
  if (numbers(fields, "antes").some(Boolean)) throw new InputError("The table has no antes.");
  const [smallBlind = 0, bigBlind = 0, ...straddles] = numbers(fields, "blinds_or_straddles");
  if (straddles.some(Boolean)) throw new InputError("The table has no straddles.");

  const { actions } = fields;
  if (!Array.isArray(actions)) throw new InputError("actions must be a list.");
  const lines = actions.map((action) => String(action).replace(/#.*/s, "").trim()).filter(Boolean);
  const bets = lines.flatMap((line) => /\scbr\s+(\S+)/.exec(line)?.[1] ?? []).map(Number);
  const fits = (scale: number): boolean =>
    [...stacks, smallBlind, bigBlind, ...bets].every((amount) => isWhole(amount * scale));
  const scale = SCALES.find(fits);
  if (!scale) throw new InputError("Each stack, blind and bet must be a number below 2^53, with at most 6 decimals.");
  const chips = (amount: number): bigint => BigInt(Math.round(amount * scale));
  if (chips(smallBlind) !== chips(bigBlind) / 2n) throw new InputError("The table's small blind is half the big one.");

  return {
    scale,
    bigBlind: chips(bigBlind),
    stacks: stacks.map(chips),
    finalStacks: finalStacks.map((stack) => Math.round(stack * scale * 1000) / 1000),
    ...readActions(lines, stacks.length, chips),
  };
}

function readActions(
  lines: string[],
  players: number,
  chips: (amount: number) => bigint,
): Pick<RecordedHand, "holeCards" | "muckers" | "steps"> {
  const holeCards: RecordedHand["holeCards"] = Array(players).fill(undefined);
  const muckers: number[] = [];
  const steps: RecordedStep[] = [];
  for (const text of lines) {
    const [actor = "", verb, first = "", second = ""] = text.split(/\s+/);
    const playerOf = (name: string): number => {
      const player = Number(/^p(\d+)$/.exec(name)?.[1]) - 1;
      if (player >= 0 && player < players) return player;
      throw new InputError(`'${text}' names no player of this hand.`);
    };
    const learn = (player: number, names: string): void => {
      if (names === "-" || names.includes("?")) return;
      const [cards, known] = [readCards(names, text), holeCards[player]];
      if (cards.length !== 2) throw new InputError(`'${text}' does not name two cards.`);
      if (known?.some((card) => !cards.includes(card))) throw new InputError(`'${text}' is not what they were dealt.`);
      holeCards[player] = cards;
    };
    if (actor === "d" && verb === "dh") learn(playerOf(first), second);
    else if (actor === "d" && verb === "db") steps.push({ kind: "board", cards: readCards(first, text), text });
    else if (verb === "sm" && !first) muckers.push(playerOf(actor));
    else if (verb === "sm") learn(playerOf(actor), first);
    else if (verb === "f") steps.push({ kind: "fold", player: playerOf(actor), text });
    else if (verb === "cc") steps.push({ kind: "checkOrCall", player: playerOf(actor), text });
    else if (verb === "cbr" && first)
      steps.push({ kind: "raise", player: playerOf(actor), to: chips(Number(first)), text });
    else throw new InputError(`'${text}' is not a hold'em action.`);
  }
  const dealt = knownCards({ holeCards, steps });
  if (new Set(dealt).size !== dealt.length) throw new InputError("A card is dealt twice.");
  return { holeCards, muckers, steps };
}

export function boardOf(steps: RecordedStep[]): number[] {
  return steps.flatMap((step) => (step.kind === "board" ? step.cards : []));
}

export function knownCards({ holeCards, steps }: Pick<RecordedHand, "holeCards" | "steps">): number[] {
  return [...holeCards.flatMap((cards) => cards ?? []), ...boardOf(steps)];
}

function readCards(names: string, action: string): number[] {
  return (names.match(/10.|..?/g) ?? []).map((name) => parseCard(name, `Each card in '${action}'`));
}

/** Decimal fractions are inexact in binary, so 0.07 * 100 only comes close. */
function isWhole(amount: number): boolean {
  return amount >= 0 && Number.isSafeInteger(Math.round(amount)) && Math.abs(Math.round(amount) - amount) < 1e-7;
}

function numbers(fields: Fields, name: string): number[] {
  const list = fields[name];
  if (list === undefined) throw new InputError(`The record has no ${name}.`);
  if (Array.isArray(list) && list.every((item) => Number.isFinite(item) && item >= 0)) return list;
  throw new InputError(`${name} must be a list of amounts.`);
}

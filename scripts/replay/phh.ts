// Reads no-limit hold'em hands in the Poker Hand History format, which is TOML.
import { parse, TomlError } from "smol-toml";
import { parseCard } from "../../games/poker/cards.js";
import { InputError } from "../../prover/errors.js";

/** Players count from 0 in the file's order, which ends with the button. Amounts are whole chips. */
export type RecordedStep =
  | { kind: "fold" | "checkOrCall"; player: number; text: string }
  | { kind: "raise"; player: number; to: bigint; text: string }
  | { kind: "board"; cards: number[]; text: string };

export interface RecordedHand {
  /** How many chips make one of the file's units: 100 where it counts in cents. */
  scale: number;
  bigBlind: bigint;
  stacks: bigint[];
  /** A record may split a chip. */
  finalStacks: number[];
  /** Undefined for a player whose cards the record never shows. */
  holeCards: (number[] | undefined)[];
  steps: RecordedStep[];
}

type Fields = Record<string, unknown>;

/** The fields of each hand by its heading. A file with no headings is one hand. */
export function splitHands(bytes: Uint8Array, source: string): [name: string, fields: unknown][] {
  let file: Fields;
  try {
    file = parse(new TextDecoder().decode(bytes));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(`${source} is not a PHH file. Line ${error.line}: ${error.message.split("\n")[0]}`);
  }
  const hands: [string, unknown][] = "variant" in file ? [["1", file]] : Object.entries(file);
  if (hands.length === 0) throw new InputError(`${source} holds no hands.`);
  return hands;
}

export function readHand(record: unknown): RecordedHand {
  const fields = Object(record) as Fields;
  if (fields.variant !== "NT") throw new InputError("Only no-limit hold'em, variant 'NT', can be replayed.");
  const stacks = numbers(fields, "starting_stacks");
  const finalStacks = numbers(fields, "finishing_stacks");
  if (finalStacks.length !== stacks.length) throw new InputError("The two lists of stacks differ in length.");
  if (numbers(fields, "antes").some(Boolean)) throw new InputError("The table has no antes.");
  const [smallBlind = 0, bigBlind = 0, ...straddles] = numbers(fields, "blinds_or_straddles");
  if (straddles.some(Boolean)) throw new InputError("The table has no straddles.");

  const { actions } = fields;
  if (!Array.isArray(actions)) throw new InputError("actions must be a list.");
  const lines = actions.map((action) => String(action).replace(/#.*/s, "").trim()).filter(Boolean);
  const inCents =
    ![...stacks, smallBlind, bigBlind].every(Number.isInteger) || lines.some((line) => /\.0*[1-9]/.test(line));
  const scale = inCents ? 100 : 1;
  const chips = (amount: number): bigint => {
    const scaled = Math.round(amount * scale);
    if (Number.isSafeInteger(scaled) && Math.abs(scaled - amount * scale) < 1e-6) return BigInt(scaled);
    throw new InputError(`${amount} is not an amount of chips or cents.`);
  };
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
): Pick<RecordedHand, "holeCards" | "steps"> {
  const holeCards: RecordedHand["holeCards"] = Array(players).fill(undefined);
  const steps: RecordedStep[] = [];
  for (const text of lines) {
    const [actor = "", verb, first = "", second = ""] = text.split(/\s+/);
    const playerOf = (name: string): number => {
      const player = Number(/^p(\d+)$/.exec(name)?.[1]) - 1;
      if (player >= 0 && player < players) return player;
      throw new InputError(`'${text}' names no player of this hand.`);
    };
    const learn = (player: number, names: string): void => {
      if (!/^-?$|\?/.test(names)) holeCards[player] = readCards(names);
    };
    if (actor === "d" && verb === "dh") learn(playerOf(first), second);
    else if (actor === "d" && verb === "db") steps.push({ kind: "board", cards: readCards(first), text });
    else if (verb === "sm") learn(playerOf(actor), first);
    else if (verb === "f") steps.push({ kind: "fold", player: playerOf(actor), text });
    else if (verb === "cc") steps.push({ kind: "checkOrCall", player: playerOf(actor), text });
    else if (verb === "cbr") steps.push({ kind: "raise", player: playerOf(actor), to: chips(Number(first)), text });
    else throw new InputError(`'${text}' is not a hold'em action.`);
  }
  const dealt = [...holeCards, ...steps.map((step) => (step.kind === "board" ? step.cards : []))].flatMap(
    (c) => c ?? [],
  );
  if (new Set(dealt).size !== dealt.length) throw new InputError("A card is dealt twice.");
  return { holeCards, steps };
}

function readCards(names: string): number[] {
  return (names.match(/..?/g) ?? []).map((name) => parseCard(name));
}

function numbers(fields: Fields, name: string): number[] {
  const list = fields[name];
  if (Array.isArray(list) && list.every((item) => Number.isFinite(item) && item >= 0)) return list;
  throw new InputError(`${name} must be a list of amounts.`);
}

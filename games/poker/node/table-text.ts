// What a poker table looks like in the terminal, and what a player may type at it.
import { InputError } from "../../../prover/errors.js";
import { formatAmount, parseAmount, type Unit } from "../../common/amounts.js";
import type { Terminal } from "../../common/node/terminal.js";
import { SUIT_SIGNS } from "../cards.js";
import type { PokerAction, PokerOptions, PokerSeat, PokerTableState } from "../state.js";

const STATUS_NOTES = { playing: "", allIn: "all in", folded: "folded", out: "not in this hand" };

/** Anyone can give a token any symbol, so only its address says which it is. */
export function describeTable({ id, seats, bigBlind, buyIn, token }: PokerTableState, playChips?: string): string {
  const terms = `big blind ${formatAmount(bigBlind, token)}, buy-in from ${formatAmount(buyIn, token)}`;
  const which = token.address === playChips ? "" : `, token ${token.address}`;
  return `Table ${id}: ${seats.filter(Boolean).length} of ${seats.length} seats, ${terms}${which}`;
}

/** `Td` as `T♦`. */
export function drawCard(terminal: Terminal, [rank, suit = ""]: string): string {
  return terminal.style("dh".includes(suit) ? ["bold", "red"] : "bold", `${rank}${SUIT_SIGNS[suit]}`);
}

export function drawCards(terminal: Terminal, cards: string[]): string {
  return cards.map((card) => drawCard(terminal, card)).join(" ");
}

export function seatName(seat: number, me: PokerSeat | undefined): string {
  return `Seat ${seat + 1}${seat === me?.seat ? " (you)" : ""}`;
}

export function drawTable(terminal: Terminal, table: PokerTableState, cards: string[] | undefined): string {
  const { me, running, token } = table;
  const chips = (amount: bigint): string => formatAmount(amount, token);
  const seated = table.seats.filter((seat) => seat !== undefined);
  const width = Math.max(...seated.map(({ stack }) => chips(stack).length));
  const rows = seated.map(({ seat, stack, bet, status, sittingOut }) => {
    const notes = running
      ? [seat === table.button && "button", bet > 0n && `bet ${chips(bet)}`, STATUS_NOTES[status]]
      : [sittingOut && "sitting out"];
    const row = `  ${seatName(seat, me).padEnd(13)}${chips(stack).padStart(width)}  ${notes.filter(Boolean).join(", ")}`;
    return running && status === "folded" ? terminal.style("dim", row) : row.trimEnd();
  });
  if (!running) return ["", ...rows].join("\n");
  const own = `Your cards ${cards ? drawCards(terminal, cards) : "?? ??"}`;
  const board = table.board.length > 0 && `Board ${drawCards(terminal, table.board)}`;
  const pot = `Pot ${table.pots.map(({ amount }) => chips(amount)).join(" + ")}`;
  return ["", ...rows, `  ${[own, board, pot].filter(Boolean).join("   ")}`].join("\n");
}

export function offerActions({ call, raise }: PokerOptions, unit: Unit): string {
  const offers = ["(f)old", call ? `(c)all ${formatAmount(call.cost, unit)}` : "(c)heck"];
  if (raise && raise.min < raise.max) {
    offers.push(`${raise.opens ? "(b)et" : "(r)aise to"} ${formatAmount(raise.min, unit)} or more`);
  }
  return [...offers, ...(raise ? ["(all) in"] : []), "(q)uit"].join(", ");
}

/** Nothing is read from an empty line or as a near miss, since a move cannot be taken back. */
export function parseAction(
  answer: string,
  { call, raise }: PokerOptions,
  { token, me }: Pick<PokerTableState, "token" | "me">,
): PokerAction | "quit" {
  const word = answer.toLowerCase();
  if (/^(q|quit|exit)$/.test(word)) return "quit";
  if (/^(f|fold)$/.test(word)) return { type: "fold" };
  if (word === "check" && call) throw new InputError("There is a bet to you: call, raise or fold.");
  if (/^(c|check|call)$/.test(word)) return { type: call ? "call" : "check" };

  const allIn = /^all([ -]?in)?$/.test(word);
  if (allIn && call && call.cost === me?.stack) return { type: "call" };
  const amount = /^(?:raise|bet|r|b)\s*(?:to\s*)?([\d.,].*)?$/is.exec(answer);
  if (!allIn && !amount) throw new InputError("Type f, c, all or q, or a raise such as r 10.");
  if (!raise) throw new InputError("You cannot raise here.");
  const to = allIn ? raise.max : amount?.[1] ? parseAmount(amount[1], token) : raise.min;
  if (to >= raise.min && to <= raise.max) return { type: "raise", to };
  const range = `${formatAmount(raise.min, token)} to ${formatAmount(raise.max, token)}`;
  throw new InputError(`Your whole bet on this street can be from ${range}.`);
}

export function parseChips(text: string, unit: Unit, least = 1n): bigint {
  const amount = parseAmount(text, unit);
  if (amount < least) throw new InputError(`The least is ${formatAmount(least, unit)}.`);
  return amount;
}

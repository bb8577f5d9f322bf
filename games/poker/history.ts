import { formatAmount, type Unit } from "../common/amounts.js";
import type { GameEvent } from "../common/events.js";
import { cardName } from "./cards.js";
import { HIDDEN_CARD } from "./hole-cards.js";
import { ACTIONS, type PokerActionName, seatsIn } from "./table.js";

/** In the order of the evaluator's categories. */
const HAND_NAMES = [
  "high card",
  "a pair",
  "two pair",
  "three of a kind",
  "a straight",
  "a flush",
  "a full house",
  "four of a kind",
  "a straight flush",
];
const CATEGORY_SHIFT = 26n;

export type PokerHappening =
  | { type: "started"; hand: number; button: number; seats: number[] }
  | { type: "blind" | "returned" | "boughtIn"; seat: number; amount: bigint }
  /** `amount` is the player's whole bet on the street, after a call or a raise. */
  | { type: "action"; seat: number; action: PokerActionName | "bet"; amount: bigint }
  | { type: "timedOut" | "satOut" | "left"; seat: number }
  | { type: "board"; cards: string[] }
  | { type: "showdown"; seat: number; cards: string[]; holding: string }
  /** By the player's own choice, after the hand. A card that they keep hidden is undefined. */
  | { type: "shown"; hand: number; seat: number; cards: (string | undefined)[] }
  | { type: "pot"; amount: bigint; winners: number[]; side: boolean }
  | { type: "ended" | "voided"; hand: number };

export type PokerEvent = PokerHappening & { blockNumber: number; transactionHash: string };

/** One table's contract events, oldest first, as what happened at it. Bookkeeping events are left out. */
export function toPokerEvents(events: GameEvent[]): PokerEvent[] {
  const told: PokerEvent[] = [];
  let unopened = false;
  for (const event of events) {
    const happening = toHappening(event);
    if (!happening) continue;
    if (happening.type === "pot") happening.side = told.at(-1)?.type === "pot";
    if (happening.type === "board" || happening.type === "started") unopened = happening.type === "board";
    if (happening.type === "action" && happening.action === "raise" && unopened) {
      happening.action = "bet";
      unopened = false;
    }
    told.push({ ...happening, blockNumber: event.blockNumber, transactionHash: event.transactionHash });
  }
  return told;
}

/** One line of a hand's history. `nameOf` says what to call a seat, and `draw` how to write a card. */
export function describePokerEvent(
  event: PokerHappening,
  unit: Unit,
  nameOf: (seat: number) => string,
  draw: (card: string) => string = String,
): string {
  const cards = "cards" in event ? event.cards.map((card) => (card ? draw(card) : "??")).join(" ") : "";
  const chips = "amount" in event ? formatAmount(event.amount, unit) : "";
  const who = "seat" in event ? nameOf(event.seat) : "";
  switch (event.type) {
    case "started":
      return `Hand ${event.hand}. ${nameOf(event.button)} has the button`;
    case "blind":
      return `${who} posts ${chips}`;
    case "boughtIn":
      return `${who} buys in for ${chips}`;
    case "returned":
      return `${who} takes back ${chips} that nobody called`;
    case "action": {
      const verbs = { check: "checks", fold: "folds", call: "calls", bet: "bets", raise: "raises to" };
      return `${who} ${verbs[event.action]}${event.amount > 0n ? ` ${chips}` : ""}`;
    }
    case "timedOut":
      return `${who} runs out of time`;
    case "satOut":
      return `${who} sits out`;
    case "left":
      return `${who} leaves`;
    case "board":
      return `The dealer turns ${cards}`;
    case "showdown":
      return `${who} shows ${cards}: ${event.holding}`;
    case "shown":
      return `${who} shows ${cards} from hand ${event.hand}`;
    case "pot": {
      const verb = event.winners.length > 1 ? "split" : "wins";
      return `${event.winners.map(nameOf).join(" and ")} ${verb} ${event.side ? "a side pot" : "the pot"} of ${chips}`;
    }
    case "ended":
      return `Hand ${event.hand} is over`;
    case "voided":
      return `The dealer missed a deadline. Hand ${event.hand} is void, its players share the bond, and the table is closed`;
  }
}

function toHappening({ name, args }: GameEvent): PokerHappening | undefined {
  const fields = args.toObject();
  const [seat, hand, amount] = [Number(fields.seat), Number(fields.hand), fields.amount];
  const cards = (): number[] => [...fields.cards].map(Number);
  switch (name) {
    case "HandStarted":
      return { type: "started", hand, button: Number(fields.button), seats: seatsIn(fields.seats) };
    case "BlindPosted":
      return { type: "blind", seat, amount };
    case "BetReturned":
      return { type: "returned", seat, amount };
    case "BoughtIn":
      return { type: "boughtIn", seat, amount };
    case "Acted":
      return { type: "action", seat, action: ACTIONS[Number(fields.action)] as PokerActionName, amount };
    case "TimedOut":
      return { type: "timedOut", seat };
    case "SatOut":
      return { type: "satOut", seat };
    case "SeatVacated":
      return { type: "left", seat };
    case "CommunityCardsDealt":
      return { type: "board", cards: cards().map(cardName) };
    case "HandShown": {
      const holding = HAND_NAMES[Number(fields.strength >> CATEGORY_SHIFT)] as string;
      return { type: "showdown", seat, cards: cards().map(cardName), holding };
    }
    case "CardsShown":
      return {
        type: "shown",
        hand,
        seat,
        cards: cards().map((card) => (card === HIDDEN_CARD ? undefined : cardName(card))),
      };
    case "PotAwarded":
      return { type: "pot", amount, winners: seatsIn(fields.winners), side: false };
    case "HandEnded":
      return { type: "ended", hand };
    case "HandVoided":
      return { type: "voided", hand };
    default:
      return undefined;
  }
}

import { InputError } from "../../../prover/errors.js";
import { formatAmount, formatDuration } from "../../common/amounts.js";
import type { PlayContext } from "../../common/node/game.js";
import type { Terminal } from "../../common/node/terminal.js";
import { BLACKJACK_ENDINGS, BlackjackClient, type BlackjackState } from "../blackjack-client.js";
import {
  BLACKJACK_MULTIPLE,
  type BlackjackCard,
  type BlackjackHand,
  type BlackjackMove,
  handTotal,
  insurancePrice,
} from "../blackjack-rules.js";
import { awaitAnswer, cashOut, conclude, playWagers, unlessRefused } from "./at-the-table.js";

type Action = BlackjackMove | "insure";

const KEYS: Record<Action, string> = { hit: "h", stand: "s", double: "d", split: "p", insure: "i" };

export async function playBlackjack(context: PlayContext): Promise<unknown> {
  const { terminal } = context;
  const client = new BlackjackClient(context);
  terminal.say("Blackjack pays 3:2, and the dealer stands on 17. Each move prepays the house's gas for its answer.");
  const game = { name: "blackjack", multiple: BLACKJACK_MULTIPLE, open: (bet: bigint) => client.deal(bet) } as const;
  const hands = await playWagers(context, client, game, (id) => playHand(terminal, client, id));
  return { hands, withdrawn: await cashOut(terminal, client) };
}

async function playHand(terminal: Terminal, client: BlackjackClient, id: bigint): Promise<unknown> {
  for (;;) {
    await awaitAnswer(terminal, client, id);
    const state = await client.state(id);
    const { hand, result, missed, staked } = state;
    if (hand) terminal.say(showHand(terminal, hand));
    if (result) {
      if (!missed) terminal.say(BLACKJACK_ENDINGS[result.outcome]);
      await conclude(terminal, client, { id, missed, staked, payout: result.payout });
      return { id, staked, ...result, hands: hand?.hands, dealer: hand?.dealer };
    }
    const action = await askAction(terminal, state);
    await unlessRefused(terminal, () => (action === "insure" ? client.insure(state) : client.play(state, action)));
  }
}

function askAction(terminal: Terminal, { legalMoves, mayInsure, stake, secondsLeft }: BlackjackState): Promise<Action> {
  const actions: Action[] = mayInsure ? [...legalMoves, "insure"] : legalMoves;
  const prices: Partial<Record<Action, bigint>> = { double: stake, split: stake, insure: insurancePrice(stake) };
  const offers = actions.map((action) => {
    const price = prices[action];
    return action.replace(KEYS[action], "($&)") + (price ? ` for ${formatAmount(price)}` : "");
  });
  return terminal.ask(`${offers.join(", ")}? ${formatDuration(secondsLeft ?? 0)} left:`, (answer) => {
    const action = actions.find((action) => [action, KEYS[action]].includes(answer.toLowerCase()));
    if (!action) throw new InputError(`Type one of ${actions.map((action) => KEYS[action]).join(", ")}.`);
    return action;
  });
}

function showHand(terminal: Terminal, { dealer, hands, active, over, insured }: BlackjackHand): string {
  const face = ({ rank, suit }: BlackjackCard): string =>
    "♦♥".includes(suit) ? terminal.style("red", rank + suit) : rank + suit;
  const row = (label: string, cards: BlackjackCard[]): string => {
    const { total, soft } = handTotal(cards);
    return `  ${label.padEnd(7)} ${cards.map(face).join(" ")}  (${soft && total < 21 ? "soft " : ""}${total})`;
  };
  const own = hands.map((cards, index) => {
    if (hands.length === 1) return row("You", cards);
    return row(`Hand ${index + 1}`, cards) + (index === active && !over ? "  <- in play" : "");
  });
  return ["", row("Dealer", dealer) + (insured ? "  insured" : ""), ...own].join("\n");
}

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
import {
  awaitAnswer,
  conclude,
  type Ending,
  isHelp,
  isQuit,
  playWagers,
  unlessRefused,
  visit,
} from "./at-the-table.js";

type Action = BlackjackMove | "insure";

const KEYS: Record<Action, string> = { hit: "h", stand: "s", double: "d", split: "p", insure: "i" };

/** No casino splits like this, so it is said whenever a split is offered. */
const SPLIT_RULE = `A split plays as one: a bust on either hand loses both, and either beating the
dealer wins both. Failing that, a tie on the second returns one stake.`;
const RULES = `Get nearer to 21 than the dealer, who stands on 17. An ace counts 1 or 11.
Hit takes a card, and stand ends your turn. Double, on 9 to 11, stakes as much
again for one last card. Insurance pays 2:1 if the dealer has blackjack.
${SPLIT_RULE}`;

export async function playBlackjack(context: PlayContext): Promise<unknown> {
  const { terminal } = context;
  const client = new BlackjackClient(context);
  terminal.say("Blackjack pays 3:2, and the dealer stands on 17. Type ? in a hand for the rules.");
  const open = (bet: bigint): Promise<bigint> => client.deal(bet, { signal: terminal.signal });
  const game = { name: "blackjack", multiple: BLACKJACK_MULTIPLE, open } as const;
  if (!context.flags.stake)
    terminal.say(`Each move prepays ${formatAmount((await client.fees()).move)} of the house's gas.`);
  const { endings, withdrawn } = await visit(terminal, client, () =>
    playWagers(context, client, game, (id) => playHand(terminal, client, id)),
  );
  return { hands: endings, withdrawn };
}

async function playHand(terminal: Terminal, client: BlackjackClient, id: bigint): Promise<Ending> {
  for (;;) {
    await awaitAnswer(terminal, client, id);
    const state = await client.state(id);
    const { hand, result, missed, staked } = state;
    if (hand) terminal.say(showHand(terminal, hand));
    if (result) {
      if (!missed) terminal.say(BLACKJACK_ENDINGS[result.outcome]);
      if (hand?.insured && hand.over) {
        const pays = hand.dealer.length === 2 && handTotal(hand.dealer).total === 21;
        terminal.say(pays ? "Your insurance pays 2:1." : "Your insurance is lost.");
      }
      const ending = { id, missed, staked, ...result, hands: hand?.hands, dealer: hand?.dealer };
      await conclude(terminal, client, ending);
      return ending;
    }
    const action = await askAction(terminal, state);
    await unlessRefused(terminal, () => (action === "insure" ? client.insure(state) : client.play(state, action)));
  }
}

async function askAction(
  terminal: Terminal,
  { legalMoves, mayInsure, stake, secondsLeft }: BlackjackState,
): Promise<Action> {
  const actions: Action[] = mayInsure ? [...legalMoves, "insure"] : legalMoves;
  const prices: Partial<Record<Action, bigint>> = { double: stake, split: stake, insure: insurancePrice(stake) };
  const offers = actions.map((action) => {
    const price = prices[action];
    return action.replace(KEYS[action], "($&)") + (price ? ` for ${formatAmount(price)}` : "");
  });
  if (actions.includes("split")) terminal.say(terminal.style("dim", SPLIT_RULE));
  const question = `${offers.join(", ")}? ${formatDuration(secondsLeft ?? 0)} left:`;
  const parse = (answer: string): Action | undefined => {
    if (isHelp(answer)) return undefined;
    if (isQuit(answer)) throw new InputError("Finish the hand first: it is forfeited if your time runs out.");
    const action = actions.find((action) => [action, KEYS[action]].includes(answer.toLowerCase()));
    if (!action)
      throw new InputError(`Type one of ${actions.map((action) => KEYS[action]).join(", ")}, or ? for the rules.`);
    return action;
  };
  for (;;) {
    const action = await terminal.ask(question, parse);
    if (action) return action;
    terminal.say(RULES);
  }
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

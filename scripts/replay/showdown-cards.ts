import { createRequire } from "node:module";
import { cardName, DECK_SIZE } from "../../games/poker/cards.js";
import { RuleError } from "../../prover/errors.js";
import { boardOf, knownCards, type RecordedHand } from "./phh.js";

/** The better the hand, the lower its number. */
const phe: { evaluateCards(cards: string[]): number } = createRequire(import.meta.url)("phe");

/** The table opens every hand at a showdown, so one that was mucked unseen gets the worst cards that are left. */
export function cardsAtShowdown(hand: RecordedHand, players: number[]): number[][] {
  const board = boardOf(hand.steps);
  const taken = knownCards(hand);
  return players.map((player) => {
    const known = hand.holeCards[player];
    if (known) return known;
    if (!hand.muckers.includes(player)) throw new RuleError(`p${player + 1} neither shows nor mucks at the showdown.`);
    const left = Array.from({ length: DECK_SIZE }, (_, card) => card).filter((card) => !taken.includes(card));
    const { cards } = left
      .flatMap((first, index) => left.slice(0, index).map((second) => [first, second]))
      .map((cards) => ({ cards, weakness: phe.evaluateCards([...cards, ...board].map(cardName)) }))
      .reduce((worst, next) => (next.weakness > worst.weakness ? next : worst));
    taken.push(...cards);
    return cards;
  });
}

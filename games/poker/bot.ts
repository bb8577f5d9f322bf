import { type LoopOptions, pickRandom, runSteps, type Step } from "../common/bot-loop.js";
import { parseCard } from "./cards.js";
import type { PokerClient } from "./client.js";
import type { PokerAction, PokerOptions, PokerTableState } from "./state.js";

const PERCENT = Array.from({ length: 100 }, (_, index) => index / 100);
const TEN = 8;

/** Plays the client's seat until the table closes, and buys in again when it is broke. It starts no hands. */
export function runPokerBot(client: PokerClient, id: bigint, options: LoopOptions = {}): Promise<void> {
  let quietAt: number | undefined;

  async function step(): Promise<Step> {
    // Most looks find the same block, in which a bot that had nothing to do still has nothing.
    if (quietAt === (await client.head()).number) return "waiting";
    const table = await client.table(id);
    const { me } = table;
    if (table.phase === "closed" || !me) {
      await client.leave(id);
      await client.dealer.withdraw();
      return "done";
    }
    if (table.options) {
      const cards = (await client.holeCards(table)) ?? [];
      await client.act(table, chooseAction(table, table.options, cards, pickRandom(PERCENT)));
    } else if (table.clock?.overdue) {
      await client.enforceDeadline(id);
    } else if (me.sittingOut && table.phase === "idle") {
      await (me.stack > 0n ? client.sitIn(id) : client.buyIn(id, table.buyIn));
    } else {
      quietAt = table.blockNumber;
      return "waiting";
    }
    return "acted";
  }
  return runSteps(client, step, options);
}

/** Bets good cards, calls when the price is fair, and bluffs now and then. `luck` is uniform in [0, 1). */
export function chooseAction(
  table: PokerTableState,
  options: PokerOptions,
  cards: string[],
  luck: number,
): PokerAction {
  const { call, raise } = options;
  const confidence = rateCards(cards, table.board) + (luck - 0.5) * 0.3;
  const price = call ? Number(call.cost) / Number(table.pot + call.cost) : 0;
  if (raise && (confidence > 0.6 + price / 2 || (!call && luck < 0.1))) {
    const twoThirdsPot = (call?.to ?? 0n) + (table.pot * 2n) / 3n;
    const to = twoThirdsPot - (twoThirdsPot % (table.bigBlind / 2n));
    return { type: "raise", to: to < raise.min ? raise.min : to > raise.max ? raise.max : to };
  }
  if (!call) return { type: "check" };
  return { type: confidence > price ? "call" : "fold" };
}

/** A rough chance of winning, from what the hole cards add to the board. */
function rateCards(cards: string[], board: string[]): number {
  const hole = cards.map((card) => parseCard(card));
  const all = [...hole, ...board.map((card) => parseCard(card))];
  const ranks = hole.map((card) => card >> 2);
  const matches = ranks.reduce((sum, rank) => sum + all.filter((card) => card >> 2 === rank).length - 1, 0);
  const suited = Math.max(...hole.map((own) => all.filter((card) => card % 4 === own % 4).length));
  const height = ranks.reduce((sum, rank) => sum + rank, 0) / 24;
  if (board.length === 0) {
    if (matches > 0) return 0.55 + height * 0.4;
    return 0.2 + height * 0.3 + (suited === 2 ? 0.05 : 0) + (ranks.every((rank) => rank >= TEN) ? 0.1 : 0);
  }
  const held = new Set(all.map((card) => card >> 2));
  const straight = [...held].some((top) => [1, 2, 3, 4].every((step) => held.has((top - step + 13) % 13)) && top >= 3);
  if (suited >= 5 || straight) return 0.9;
  return Math.min(0.1 + height * 0.15 + matches * 0.3 + (suited === 4 && board.length < 5 ? 0.2 : 0), 0.95);
}

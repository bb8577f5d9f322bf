import type { Contract } from "ethers";
import fc from "fast-check";
import { expect } from "vitest";
import { cardName } from "../../../games/poker/cards.js";
import { shuffle } from "../../../games/poker/deal.js";
import { ACTIONS } from "../../../games/poker/table.js";
import type { ScriptedTables } from "../../../scripts/replay/scripted-tables.js";
import { Felt } from "./felt.js";

const PLAYERS = 10;
const BOARD_PLACES = { preflop: [], flop: [18, 21], turn: [21, 22], river: [22, 23] };
const KINDS = { advance: 24, buyIn: 3, withdraw: 2, sitOut: 1, sitIn: 2, stall: 1 };

const move = fc.record({
  kind: fc.oneof(...Object.entries(KINDS).map(([kind, weight]) => ({ arbitrary: fc.constant(kind), weight }))),
  player: fc.nat(PLAYERS - 1),
  luck: fc.nat(999),
});

export const session = fc.noBias(
  fc.record({
    stacks: fc.array(fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 41, max: 900 })), {
      minLength: 2,
      maxLength: 9,
    }),
    bigBlind: fc.integer({ min: 2, max: 25 }),
    deck: fc.bigInt(0n, 2n ** 250n),
    moves: fc.array(move, { minLength: 30, maxLength: 50 }),
    /** Whether the dealer stalls at the end too, or only the players. */
    dealerStalls: fc.boolean(),
  }),
);

type Session = typeof session extends fc.Arbitrary<infer Value> ? Value : never;
type State = Awaited<ReturnType<Felt["state"]>>;

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

/**
 * Plays random moves and checks the books after each. Then the players stall, a stranger enforces the deadlines, and
 * everyone must be able to leave with all that the table holds. Counts the table's events into `seen`.
 */
export async function playSession(tables: ScriptedTables, token: Contract, plan: Session, seen: Map<string, number>) {
  const { contract } = tables;
  const held = async () => Number(await token.balanceOf!(contract.target));
  const othersChips = await held();
  const seats = Math.min(plan.stacks.length + 1, 9);
  const [created] = await tables.play(0, "createTable", 1, seats, plan.bigBlind, token.target);
  const felt = new Felt(tables, created!.args.tableId);
  for (const [player, stack] of plan.stacks.entries()) await felt.call(player, "buyIn", stack);
  const deck = shuffle(plan.deck).cards;
  const everyone = Array.from({ length: PLAYERS }, (_, player) => tables.addressOf(player));
  const stackOf = async (address: string) => Number(await contract.stackOf(felt.id, address));
  const unseated = new Set<string>();

  function advance(now: State, luck: number) {
    const playerIn = (seat: number) => everyone.indexOf(now.players[seat]!);
    switch (now.phase) {
      case "idle":
        return now.sittingIn.length > 1 ? felt.call(playerIn(now.sittingIn[0]!), "startHand") : [];
      case "awaitingDeal":
        return tables.deal("dealCards", felt.id);
      case "awaitingBoard":
        return felt.turnUp(
          deck
            .slice(...BOARD_PLACES[now.street])
            .map(cardName)
            .join(" "),
        );
      case "awaitingShowdown":
        return tables.deal(
          "showdown",
          felt.id,
          now.live.map((seat) => deck.slice(2 * seat, 2 * seat + 2)),
        );
      case "betting": {
        const [least, most] = now.raiseTo;
        const action = luck < 150 ? "fold" : luck > 700 && most > 0 ? "raise" : now.callTo > 0 ? "call" : "check";
        const amount = action === "raise" ? [least, most, least + (luck % (most - least + 1))][luck % 3] : 0;
        return felt.call(playerIn(now.turn), "playHand", ACTIONS.indexOf(action), amount);
      }
      default:
        return [];
    }
  }

  /** A move that the rules may refuse, though never with a panic. */
  async function attempt(work: ReturnType<Felt["call"]>) {
    return work.catch(async () => {
      const allowed = ["StillInHand", "TableFull", "TableClosed", "NotSeated", "NotEnoughChips", "ZeroAmount"];
      expect(allowed).toContain(await felt.refusal(work));
      return [];
    });
  }

  async function checkBooks(events: Awaited<ReturnType<Felt["call"]>>) {
    for (const { name, args } of events) {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      if (name === "SeatVacated") unseated.add(args.player);
    }
    const now = await felt.state();
    const away = await Promise.all([...unseated].filter((address) => !now.players.includes(address)).map(stackOf));
    expect(sum([...now.stacks, ...now.committed, ...away]), "stacks and bets").toBe(now.chips);
    expect(await held(), "tokens held").toBe(othersChips + now.chips);
    if (["idle", "closed"].includes(now.phase)) expect(sum(now.committed)).toBe(0);
    return now;
  }

  let now = await checkBooks([]);
  for (const { kind, player, luck } of plan.moves) {
    const running = !["idle", "closed"].includes(now.phase);
    const work = {
      advance: () => advance(now, luck),
      buyIn: () => attempt(felt.call(player, "buyIn", luck)),
      withdraw: async () => attempt(felt.withdraw(player, luck % 2 ? await stackOf(everyone[player]!) : luck % 50)),
      sitOut: () => attempt(felt.call(player, "sitOut")),
      sitIn: () => attempt(felt.call(player, "sitIn")),
      stall: () => (running ? felt.runOutClock() : tables.chain.advanceTime(601).then(() => [])),
    }[kind]!;
    now = await checkBooks(await work());
  }

  for (let steps = 0; !["idle", "closed"].includes(now.phase); steps++) {
    expect(steps, "nine players on four streets, and the dealer").toBeLessThan(42);
    const stalled = now.phase === "betting" || plan.dealerStalls;
    now = await checkBooks(await (stalled ? felt.runOutClock() : advance(now, 0)));
  }
  for (const [player, address] of everyone.entries()) {
    const stack = await stackOf(address);
    if (stack > 0) await felt.withdraw(player, stack);
  }
  expect([(await felt.state()).chips, await held()]).toEqual([0, othersChips]);
}

/** Runs sessions on one contract that another table, with the same token, must come through untouched. */
export async function playSessions(tables: ScriptedTables, token: Contract, numRuns: number) {
  const [created] = await tables.play(0, "createTable", 1, 2, 2, token.target);
  const bystander = new Felt(tables, created!.args.tableId);
  await bystander.call(0, "buyIn", 12_345);
  const { chips } = await bystander.state();
  const seen = new Map<string, number>();
  await fc.assert(
    fc.asyncProperty(session, (plan) => playSession(tables, token, plan, seen)),
    { numRuns, endOnFailure: true },
  );
  await bystander.withdraw(0, chips);
  return seen;
}

export async function oddToken(tables: ScriptedTables, quirks = {}) {
  const token = await tables.chain.deploy<Contract>("OddToken");
  await token.setQuirks!({ feePercent: 0, surchargePercent: 0, returnsNothing: false, returnsFalse: false, ...quirks });
  for (let player = 0; player < PLAYERS; player++) await tables.send(0, token, "mint", tables.addressOf(player), 1e12);
  return token;
}

import { parseCard } from "../../../games/poker/cards.js";
import { ACTIONS, phaseOf, seatsIn, streetOf } from "../../../games/poker/table.js";
import type { ScriptedTables } from "../../../scripts/replay/scripted-tables.js";

export const cards = (names: string) => names.split(" ").map((name) => parseCard(name));

/** One table with scripted cards, in a test's words. Unless a test moves them, player n is in seat n. */
export class Felt {
  static async open(tables: ScriptedTables, stacks: number[], { bigBlind = 100, seats = stacks.length } = {}) {
    return new Felt(tables, await tables.open(stacks.map(BigInt), BigInt(bigBlind), seats));
  }

  constructor(
    readonly tables: ScriptedTables,
    readonly id: bigint,
  ) {}

  call(player: number, method: string, ...args: unknown[]) {
    return this.tables.play(player, method, this.id, ...args);
  }

  withdraw(player: number, amount: number | bigint) {
    return this.tables.play(player, "withdrawChips", amount, this.id);
  }

  /** Starts and deals a hand, and returns each blind as `[seat, amount]`. */
  async start(player = 0) {
    const events = await this.call(player, "startHand");
    await this.tables.deal("dealCards", this.id);
    return events
      .filter(({ name }) => name === "BlindPosted")
      .map(({ args }) => [Number(args.seat), Number(args.amount)]);
  }

  /** Plays moves such as `"2 raise 300, 0 call, 1 fold"`, and returns the last one's events. */
  async play(moves: string) {
    let events: Awaited<ReturnType<Felt["call"]>> = [];
    for (const [player, action, amount = 0] of moves.split(", ").map((move) => move.split(" "))) {
      events = await this.call(Number(player), "playHand", ACTIONS.indexOf(action as never), amount);
    }
    return events;
  }

  turnUp(names: string) {
    return this.tables.deal("dealCommunityCards", this.id, cards(names));
  }

  /** Turns up a whole board, has everyone who can check, and shows the live hands from the lowest seat up. */
  async showDown(board: string, hands: string[]) {
    const names = board.split(" ");
    for (const street of [names.slice(0, 3), names.slice(3, 4), names.slice(4)]) {
      await this.turnUp(street.join(" "));
      for (let now = await this.state(); now.phase === "betting"; now = await this.state()) {
        await this.play(`${now.turn} check`);
      }
    }
    return this.tables.deal("showdown", this.id, hands.map(cards));
  }

  /** Has everyone fold to the last player. */
  async foldAround() {
    for (let now = await this.state(); now.phase === "betting"; now = await this.state()) {
      await this.play(`${now.turn} fold`);
    }
  }

  async state() {
    const { hand, seats, options, chips } = await this.tables.contract.getTable(this.id);
    return {
      phase: phaseOf(hand.phase),
      street: streetOf(hand.street),
      turn: Number(hand.turn),
      button: Number(hand.button),
      deadline: Number(hand.deadline),
      live: seatsIn(hand.live),
      sittingIn: seatsIn(hand.sittingIn),
      players: [...seats].map(({ player }) => player),
      stacks: [...seats].map(({ stack }) => Number(stack)),
      committed: [...seats].map(({ committed }) => Number(committed)),
      chips: Number(chips),
      callTo: Number(options.callTo),
      raiseTo: [Number(options.minRaiseTo), Number(options.maxRaiseTo)] as const,
    };
  }

  async runOutClock(enforcer = 9) {
    await this.tables.chain.setNextTimestamp(
      Math.max((await this.state()).deadline + 1, await this.tables.chain.now()),
    );
    return this.call(enforcer, "enforceDeadline");
  }

  /** The name of the error that the work reverts with. */
  async refusal(work: Promise<unknown>) {
    return (await this.tables.chain.revertOf(work)).name;
  }
}

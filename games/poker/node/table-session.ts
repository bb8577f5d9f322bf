import { InputError, SheepskinError } from "../../../prover/errors.js";
import { formatAmount, formatDuration } from "../../common/amounts.js";
import { runSteps, type Step } from "../../common/bot-loop.js";
import type { PlayContext } from "../../common/node/game.js";
import { plainText, type Terminal } from "../../common/node/terminal.js";
import type { PokerClient } from "../client.js";
import { describePokerEvent } from "../history.js";
import { isLive, type PokerOptions, type PokerSeat, type PokerTableState } from "../state.js";
import { drawCard, drawCards, drawTable, offerActions, parseAction, parseChips, seatName } from "./table-text.js";

/** How long to leave a dealer alone after it has given no cards. */
const ASK_AGAIN_MS = 2000;

/** Something to do between hands. The first letter of its name is enough to type. */
interface Command {
  name: string;
  run(): unknown;
}

/** One player's stay at one table, in the terminal. */
export class TableSession {
  readonly #context: PlayContext;
  readonly #terminal: Terminal;
  readonly #client: PokerClient;
  readonly #maxHands: number | undefined;
  #table: PokerTableState;
  /** Events up to this block have been told. */
  #toldUpTo: number;
  readonly #handsPlayed = new Set<number>();
  /** The last hand whose cards the player got. */
  #held: { table: PokerTableState; cards: string[] } | undefined;
  #refusedAt = Number.NEGATIVE_INFINITY;
  #lastWarning = "";
  #wish: "deal" | "leave" | undefined;
  #calledDealer = false;

  /** With `maxHands`, it deals that many without asking, and then ends. */
  constructor(context: PlayContext, client: PokerClient, table: PokerTableState, maxHands?: number) {
    this.#context = context;
    this.#terminal = context.terminal;
    this.#client = client;
    this.#maxHands = maxHands;
    this.#table = table;
    this.#toldUpTo = table.running ? table.handBlock - 1 : table.blockNumber;
  }

  /** Plays until the player wants to go or the table closes, and returns how many hands that was. */
  async run(): Promise<number> {
    const onError = (error: unknown): void => {
      if (error instanceof SheepskinError && error.code === "insufficient_funds") throw error;
      this.#warn(error);
    };
    await runSteps(this.#client, () => this.#step(), { signal: this.#terminal.signal, onError }).catch((error) => {
      if (error?.code !== "left") throw error;
    });
    return this.#handsPlayed.size;
  }

  async #step(): Promise<Step> {
    const table = await this.#look();
    const { id, me, running, options, clock } = table;
    if (!me || table.phase === "closed") return "done";
    const inHand = running && isLive(me);
    if (running && me.status !== "out") {
      this.#handsPlayed.add(table.hand);
      if (this.#wish === "deal") this.#wish = undefined;
    }
    if (this.#handsPlayed.size === this.#maxHands || (this.#maxHands && !inHand && me.stack === 0n)) {
      this.#wish = "leave";
    }
    // Sitting out first, so that nobody can deal the player into another hand meanwhile.
    if (this.#wish === "leave" && !me.sittingOut) return acted(this.#client.sitOut(id));
    if (this.#wish === "leave" && !inHand) return "done";

    const cards = await this.#fetchCards(table);
    if (cards && !options) this.#terminal.say(`Your cards: ${drawCards(this.#terminal, cards)}`);
    if (options) return acted(this.#takeTurn(table, options));
    if (clock?.overdue) return acted(this.#client.enforceDeadline(id));
    if (clock && (inHand || !me.sittingOut)) {
      const who = table.turn === undefined ? "the dealer" : `seat ${table.turn + 1}`;
      this.#terminal.status(`Waiting for ${who}`, formatDuration(clock.secondsLeft));
      return "waiting";
    }
    if (this.#maxHands || this.#wish === "deal") return this.#deal(table, me);
    return acted(this.#askBetweenHands(table, me));
  }

  /** Reads the table, and tells what has happened since the last look. */
  async #look(): Promise<PokerTableState> {
    const last = this.#table;
    if ((await this.#client.head()).number === this.#toldUpTo && last.blockNumber === this.#toldUpTo) return last;
    const table = await this.#client.table(last.id);
    // From the start of the hand, since only the street's earlier events tell a bet from a raise.
    const events = await this.#client.history(table, last.running ? last.handBlock : this.#toldUpTo + 1);
    const nameOf = (seat: number): string => seatName(seat, table.me);
    for (const event of events.filter(({ blockNumber }) => blockNumber > this.#toldUpTo)) {
      const line = describePokerEvent(event, table.token, nameOf, (card) => drawCard(this.#terminal, card));
      const won = event.type === "pot" && event.winners.some((seat) => seat === table.me?.seat);
      if (event.type === "started") this.#terminal.say(`\n${this.#terminal.style("bold", line)}`);
      else if (event.type !== "ended") this.#terminal.say(won ? this.#terminal.style("green", line) : line);
    }
    [this.#table, this.#toldUpTo] = [table, table.blockNumber];
    return table;
  }

  /** The cards, if they are new. Without them the player can still check or fold, so a failure stops nothing. */
  async #fetchCards(table: PokerTableState): Promise<string[] | undefined> {
    if (this.#held?.table.hand === table.hand || !this.#handsPlayed.has(table.hand)) return undefined;
    if (performance.now() - this.#refusedAt < ASK_AGAIN_MS) return undefined;
    const cards = await this.#client.holeCards(table).catch((error) => {
      this.#refusedAt = performance.now();
      this.#warn(error);
      return undefined;
    });
    if (cards) this.#held = { table, cards };
    return cards;
  }

  async #takeTurn(table: PokerTableState, options: PokerOptions): Promise<void> {
    const cards = this.#held?.table.hand === table.hand ? this.#held.cards : undefined;
    this.#terminal.say(drawTable(this.#terminal, table, cards));
    const action = await this.#askUntil(
      async (now) => !now.options || now.clock?.deadline !== table.clock?.deadline || this.#fetchCards(now),
      `${offerActions(options, table.token)}? ${formatDuration(table.clock?.secondsLeft ?? 0)} left:`,
      (answer) => parseAction(answer, options, table),
    );
    if (action === "quit") this.#wish = "leave";
    if (action) await this.#client.act(table, action === "quit" ? { type: "fold" } : action);
  }

  async #deal({ id, canStart, dealer, seats }: PokerTableState, me: PokerSeat): Promise<Step> {
    if (canStart) {
      this.#wish = undefined;
      this.#calledDealer = false;
      return acted(this.#client.startHand(id));
    }
    if (me.sittingOut || (dealer === "none" && !this.#calledDealer)) {
      this.#calledDealer = dealer === "none";
      return acted(this.#client.sitIn(id));
    }
    const alone = !seats.some((seat) => seat && seat.seat !== me.seat && !seat.sittingOut);
    this.#terminal.status(`Waiting for ${alone ? "another player" : "the dealer to accept the table"}. Ctrl-C leaves`);
    return "waiting";
  }

  async #askBetweenHands(table: PokerTableState, me: PokerSeat): Promise<void> {
    const commands = await this.#commands(table, me);
    const parse = (answer: string): Command => {
      const command = commands.find(({ name }) => answer && name.startsWith(answer.toLowerCase()));
      if (!command) throw new InputError(`Type one of ${commands.map(({ name }) => name.charAt(0)).join(", ")}.`);
      return command;
    };
    this.#terminal.say(drawTable(this.#terminal, { ...table, running: false }, undefined));
    const players = ({ seats }: PokerTableState): string => seats.map((seat) => seat?.player).join();
    const command = await this.#askUntil(
      (now) => (now.hand !== table.hand && now.me?.status !== "out") || players(now) !== players(table),
      `${commands.map(({ name }) => name.replace(/./, "($&)")).join(", ")}?`,
      parse,
      commands[0]?.name.charAt(0),
    );
    await command?.run();
  }

  async #commands(table: PokerTableState, me: PokerSeat): Promise<Command[]> {
    const { id, token, seats } = table;
    const { requestBot } = this.#context;
    const wish = (what: "deal" | "leave") => (): void => {
      this.#wish = what;
    };
    const topUp = async (): Promise<void> => {
      const [least, initial] = [me.stack > 0n ? 1n : table.buyIn, formatAmount(table.buyIn, token)];
      const amount = await this.#terminal.ask("How much?", (text) => parseChips(text, token, least), { initial });
      await this.#client.buyIn(id, amount);
    };
    const players = seats.filter((seat) => seat && (seat === me || !seat.sittingOut)).length;
    const fee = formatAmount(await this.#client.dealer.handFee(Math.max(players, 2)));
    const commands: (Command | false | undefined)[] = [
      me.stack > 0n && { name: me.sittingOut ? "deal me in again" : `deal for ${fee}`, run: wish("deal") },
      { name: "top up", run: topUp },
      this.#held?.table.hand === table.hand && !table.running && { name: "show cards", run: () => this.#show() },
      requestBot && seats.includes(undefined) && { name: "bot", run: () => requestBot(id) },
      !me.sittingOut && { name: "pause", run: () => this.#client.sitOut(id) },
      { name: "quit", run: wish("leave") },
    ];
    return commands.filter((command): command is Command => Boolean(command));
  }

  async #show(): Promise<void> {
    const { table, cards } = this.#held as { table: PokerTableState; cards: string[] };
    const show = await this.#terminal.choose<[boolean, boolean] | undefined>("Show which?", [
      { label: `Only ${drawCards(this.#terminal, cards.slice(0, 1))}`, value: [true, false] },
      { label: `Only ${drawCards(this.#terminal, cards.slice(1))}`, value: [false, true] },
      { label: "Both", value: [true, true] },
      { label: "Neither", value: undefined },
    ]);
    if (show) await this.#client.showCards(table, show);
  }

  /** Withdraws the question, and gives undefined, once the table has moved on so that it `isStale`. */
  async #askUntil<T>(
    isStale: (now: PokerTableState) => unknown,
    question: string,
    parse: (answer: string) => T,
    initial = "",
  ): Promise<T | undefined> {
    const over = new AbortController();
    const { signal } = over;
    let now = this.#table;
    const watch = async (): Promise<Step> => {
      if ((await this.#client.head()).number !== now.blockNumber) now = await this.#client.table(now.id);
      return (await isStale(now)) ? "done" : "waiting";
    };
    const withdraw = (): void => over.abort();
    // A failure that ends the watch will also meet the next step, which reports it.
    const watching = runSteps(this.#client, watch, { signal }).then(withdraw, withdraw);
    try {
      return await this.#terminal.ask(question, parse, { initial, signal });
    } catch (error) {
      if (error === signal.reason) return undefined;
      throw error;
    } finally {
      withdraw();
      await watching;
    }
  }

  /** A failure that repeats is told once. */
  #warn(error: unknown): void {
    const message = plainText((error as Error).message);
    const repeats = /^(chain|dealer)_/.test(String((error as SheepskinError).code));
    if (!repeats || message !== this.#lastWarning) this.#terminal.say(this.#terminal.style("yellow", message));
    this.#lastWarning = message;
  }
}

async function acted(work: Promise<unknown>): Promise<Step> {
  await work;
  return "acted";
}

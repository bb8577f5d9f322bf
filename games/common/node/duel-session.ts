// A sitting at a two-player game in the terminal: picking games up again, playing them out, and leaving safely.
import { InputError, RuleError, SheepskinError } from "../../../prover/errors.js";
import { formatAmount, formatDuration } from "../amounts.js";
import { ContractError } from "../chain-errors.js";
import type { Duel } from "../duel.js";
import { DuelLobby } from "./duel-lobby.js";
import type { DuelScreen } from "./duel-screen.js";
import type { PlayContext } from "./game.js";
import { plainText } from "./terminal.js";

const hasCode = (error: unknown, code: string): boolean => error instanceof SheepskinError && error.code === code;

export class DuelSession<Summary extends Duel> {
  readonly #context: PlayContext;
  readonly #screen: DuelScreen<Summary>;
  readonly #lobby: DuelLobby<Summary>;
  readonly #results: object[] = [];
  #withdrawn = 0n;

  constructor(context: PlayContext, screen: DuelScreen<Summary>) {
    this.#context = context;
    this.#screen = screen;
    this.#lobby = new DuelLobby(context, screen);
  }

  async run(): Promise<{ games: object[]; withdrawn: bigint }> {
    const { terminal, flags } = this.#context;
    const asked = this.#lobby.asked();
    await this.#screen.client.settle(terminal.signal);
    const pickedUp = await this.#pickUp();
    if (flags.resume) {
      if (!pickedUp) terminal.say("There is no game to pick up.");
    } else if (!asked) {
      await this.#menu();
    } else if (!pickedUp) {
      // The same command, run again after a crash, must finish its game and not bet on another.
      const id = await asked();
      if (id !== undefined) await this.#play(id);
    }
    await this.#withdraw();
    return { games: this.#results, withdrawn: this.#withdrawn };
  }

  async #menu(): Promise<void> {
    const { terminal } = this.#context;
    for (let last: Duel | undefined; !terminal.signal.aborted; ) {
      let id: bigint | undefined;
      try {
        terminal.say();
        const start = await this.#lobby.choose(last);
        if (!start) return;
        id = await start();
      } catch (error) {
        if (hasCode(error, "left")) return;
        if (!(error instanceof RuleError || error instanceof InputError || hasCode(error, "insufficient_funds"))) {
          throw error;
        }
        this.#warn(error);
      }
      last = id === undefined ? undefined : await this.#play(id);
    }
  }

  /** Games in play come first, the most urgent of them first. Says whether there were any. */
  async #pickUp(): Promise<boolean> {
    const { terminal, flags, requestBot } = this.#context;
    const { client } = this.#screen;
    const urgency = ({ status, deadline = 0 }: Duel): number => (status === "playing" ? deadline : 2 * deadline);
    const games = (await client.unfinished()).sort((a, b) => urgency(a) - urgency(b));
    const own: bigint[] = [];
    for (const { id } of games) {
      const { secretMissing, canClaim } = await client.game(id);
      if (!secretMissing || canClaim) own.push(id);
      else {
        terminal.say(`Game ${id} is yours, but its secret is not here. Finish it where you began it,`);
        terminal.say("or bring its secret over with `sheepskin secrets`.");
      }
    }
    for (const [index, id] of own.entries()) {
      if (terminal.signal.aborted) break;
      terminal.say(`Picking up game ${id}.`);
      const { status, invited, canClaim } = await client.game(id);
      if (flags.bot && requestBot && status === "waiting" && !invited && !canClaim) await this.#lobby.seatBot(id);
      await this.#play(id, own.slice(index + 1));
    }
    return own.length > 0;
  }

  /** The clocks of `others` run meanwhile, so they are given whatever moves need no choice. */
  async #play(id: bigint, others: bigint[] = []): Promise<Summary> {
    const { terminal } = this.#context;
    const { client } = this.#screen;
    let announced: bigint | undefined;
    const onUpdate = (game: Duel): void => {
      // A reorg may give a new game another id.
      id = game.id;
      if (game.status !== "waiting" || game.canClaim) return;
      const howToJoin = this.#lobby.howToJoin(game);
      if (howToJoin && announced !== id) terminal.say(howToJoin);
      announced = id;
      terminal.status("Waiting for an opponent. Ctrl-C cancels", formatDuration(game.secondsLeft ?? 0));
    };
    const onError = (error: unknown): void => this.#warn(error);
    const done = new AbortController();
    const tending = others.map((other) => client.tend(other, { signal: done.signal, onError }).catch(onError));
    const game = await this.#screen
      .finish(id, { signal: terminal.signal, onUpdate, onError })
      .catch((error) => (hasCode(error, "left") ? client.game(id) : Promise.reject(error)))
      .finally(() => done.abort());
    await Promise.all(tending);
    if (game.over) this.#tellEnd(game);
    if (!game.over || terminal.signal.aborted) await this.#leave([id, ...others]);
    // The next stake may need it.
    await this.#withdraw();
    return game;
  }

  #tellEnd(game: Summary): void {
    const { terminal } = this.#context;
    const { id, status, outcome, stake, opponent } = game;
    const amount = stake > 0n ? ` ${formatAmount(stake)}` : "";
    const refund = stake > 0n ? " Your stake is returned." : "";
    if (outcome === "win") terminal.say(terminal.style(["bold", "green"], `You win${amount}.`));
    else if (outcome === "loss") terminal.say(terminal.style(["bold", "red"], `You lose${amount}.`));
    else if (outcome === "draw") terminal.say(terminal.style("bold", `A draw.${refund}`));
    else terminal.say(`${status === "cancelled" ? "Nobody joined" : "Neither player moved in time"}.${refund}`);
    this.#results.push({ id, status, outcome, stake, opponent, ...this.#screen.result(game) });
  }

  /** A game left open would be lost on time to whoever joined it. Throws if a game in play is left behind. */
  async #leave(ids: bigint[]): Promise<void> {
    const { client, name } = this.#screen;
    const cancel = (id: bigint): Promise<void> =>
      client.cancel(id).catch((error) => {
        if (!(error instanceof ContractError && error.errorName === "NotWaiting")) throw error;
      });
    // Before anything is printed: the terminal may be gone, and then a write ends the process.
    for (const id of ids) if ((await client.game(id)).canCancel) await cancel(id);

    const games = await Promise.all(ids.map((id) => client.game(id)));
    for (const { id, status } of games)
      if (status === "cancelled") this.#context.terminal.say(`Game ${id} is cancelled.`);
    const unfinished = games.filter(({ over }) => !over).map(({ id }) => id);
    if (unfinished.length === 0) return;
    const advice = `Run \`sheepskin play ${name}\` again before your clock runs out, or you forfeit.`;
    throw new SheepskinError("left", `You left game ${unfinished.join(", ")}.\n${advice}`);
  }

  async #withdraw(): Promise<void> {
    const amount = await this.#screen.client.withdraw();
    if (amount > 0n) this.#context.terminal.say(`Withdrew ${formatAmount(amount)}.`);
    this.#withdrawn += amount;
  }

  #warn(error: unknown): void {
    const { terminal } = this.#context;
    terminal.say(terminal.style("yellow", plainText((error as Error).message)));
  }
}

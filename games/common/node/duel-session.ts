// What two-player games share in the terminal: finding an opponent, picking games up again, and leaving safely.
import type { BaseContract } from "ethers";
import { InputError, RuleError, SheepskinError } from "../../../prover/errors.js";
import { formatAmount, formatDuration, parseAmount } from "../amounts.js";
import { type Duel, parseGameId } from "../duel.js";
import { type DuelClient, type FinishOptions, parseAddress } from "../duel-client.js";
import type { PlayContext } from "./game.js";
import { type Choice, plainText } from "./terminal.js";

/** Resolves to the game that the player now sits in, if any. */
export type Start = () => Promise<bigint | undefined>;

/** One game's part of a session. Whatever sits down asks the player for what the flags leave open. */
export interface DuelScreen<Summary extends Duel> {
  /** As in `sheepskin play <name>`. */
  name: string;
  client: DuelClient<BaseContract, Summary>;
  create(invited?: string): Promise<bigint>;
  join(game: Summary): Promise<void>;
  playAgain(id: bigint): Promise<bigint>;
  /** Plays a game out, and tells it as it goes. */
  finish(id: bigint, options: FinishOptions<Duel>): Promise<Summary>;
  /** One line, for a list. */
  describe(game: Summary): string;
  /** What `--json` prints of a game, beside what all games have. */
  result(game: Summary): object;
  /** The game's own menu entries, each with the flag that also asks for it. */
  extras?: { flag: string; label: string; start: Start }[];
}

const isLeaving = (error: unknown): boolean => error instanceof SheepskinError && error.code === "left";

export const shortAddress = (address: string): string => `${address.slice(0, 6)}…${address.slice(-4)}`;

export class DuelSession<Summary extends Duel> {
  readonly #context: PlayContext;
  readonly #screen: DuelScreen<Summary>;
  readonly #results: object[] = [];
  #againstBot = false;

  constructor(context: PlayContext, screen: DuelScreen<Summary>) {
    this.#context = context;
    this.#screen = screen;
  }

  async run(): Promise<{ games: object[]; withdrawn: bigint }> {
    const { terminal, flags } = this.#context;
    const { client } = this.#screen;
    const asked = this.#starts().filter(({ flag }) => flags[flag] !== undefined);
    if (asked.length > 1)
      throw new InputError(`Give only one of ${asked.map(({ flag }) => `--${flag}`).join(" and ")}.`);

    await client.settle(terminal.signal);
    const pickedUp = await this.#pickUp();
    if (flags.resume) {
      if (!pickedUp) terminal.say("You have no unfinished game.");
    } else if (!asked[0]) {
      await this.#menu();
    } else if (!pickedUp) {
      // The same command, run again after a crash, must finish its game and not bet on another.
      const id = await asked[0].start();
      if (id !== undefined) await this.#play(id);
    }
    return { games: this.#results, withdrawn: await this.#withdraw() };
  }

  #starts(): { flag: string; label: string; start: Start }[] {
    const { terminal, flags } = this.#context;
    const screen = this.#screen;
    const invited = async (): Promise<string> =>
      typeof flags.invite === "string" ? parseAddress(flags.invite) : terminal.ask("Their address:", parseAddress);
    return [
      { flag: "bot", label: "Play a bot", start: () => this.#playBot() },
      { flag: "open", label: "Open a game for anyone", start: () => screen.create() },
      { flag: "invite", label: "Invite someone", start: async () => screen.create(await invited()) },
      { flag: "join", label: "Join a game", start: () => this.#join() },
      ...(screen.extras ?? []),
    ];
  }

  async #menu(): Promise<void> {
    const { terminal, requestBot } = this.#context;
    const choices: Choice<Start | undefined>[] = [
      ...this.#starts().flatMap(({ flag, label, start }) =>
        flag !== "bot" || requestBot ? { label, value: start } : [],
      ),
      { label: "Quit", value: undefined },
    ];
    for (let again: Start | undefined; ; ) {
      let id: bigint | undefined;
      try {
        terminal.say();
        const start = again && (await terminal.confirm("Play again?")) ? again : undefined;
        if (!start) this.#againstBot = false;
        const chosen = start ?? (await terminal.choose("What now?", choices, { initial: "1" }));
        if (!chosen) return;
        id = await chosen();
      } catch (error) {
        if (isLeaving(error)) return;
        if (!(error instanceof RuleError || error instanceof InputError)) throw error;
        terminal.say(terminal.style("yellow", plainText(error.message)));
      }
      const game = id === undefined ? undefined : await this.#play(id);
      again = game?.opponent ? () => this.#again(game) : undefined;
    }
  }

  async #again({ id }: Duel): Promise<bigint> {
    return this.#againstBot ? this.#playBot() : this.#screen.playAgain(id);
  }

  async #playBot(): Promise<bigint> {
    const { requestBot } = this.#context;
    if (!requestBot) throw new InputError("Bots play only on the local chain that `npm start` runs.");
    const id = await this.#screen.create();
    this.#againstBot = true;
    await requestBot(id).catch(async (error) => {
      // Unless the bot, or someone else, sat down after all.
      if ((await this.#screen.client.game(id)).status !== "waiting") return;
      await this.#takeBack(id);
      throw error;
    });
    return id;
  }

  async #join(): Promise<bigint | undefined> {
    const { terminal, flags } = this.#context;
    const screen = this.#screen;
    if (typeof flags.join !== "string") {
      const games = [...(await screen.client.invitations()), ...(await screen.client.openGames({ limit: 10 }))];
      if (games.length === 0) throw new RuleError("Nobody is waiting for a game.");
      for (const game of games) terminal.say(`  ${screen.describe(game)}${game.invited ? ", kept for you" : ""}`);
    }
    const id = await (typeof flags.join === "string"
      ? parseGameId(flags.join)
      : terminal.ask("Which game?", parseGameId));
    const game = await screen.client.game(id);
    if (!game.canJoin) throw new RuleError(whyNoSeat(game));
    if (typeof flags.stake === "string") {
      if (parseAmount(flags.stake) !== game.stake) {
        throw new RuleError(`The stake of game ${id} is ${formatAmount(game.stake)}, which is not what --stake says.`);
      }
    } else if (game.stake > 0n && !(await terminal.confirm(`Bet ${formatAmount(game.stake)} on game ${id}?`, false))) {
      return undefined;
    }
    await screen.join(game);
    return id;
  }

  /** Games in play come first, the most urgent of them first. Says whether there were any. */
  async #pickUp(): Promise<boolean> {
    const { terminal } = this.#context;
    const { client } = this.#screen;
    const urgency = ({ status, deadline = 0 }: Duel): number => (status === "playing" ? deadline : 2 * deadline);
    const games = (await client.unfinished()).sort((a, b) => urgency(a) - urgency(b));
    const own: bigint[] = [];
    for (const { id } of games) {
      const { secretMissing, canClaim } = await client.game(id);
      if (secretMissing && !canClaim)
        terminal.say(
          `Game ${id} is yours, but its secret is not here. Finish it where you began it, or use \`sheepskin secrets\`.`,
        );
      else own.push(id);
    }
    for (const [index, id] of own.entries()) {
      terminal.say(`Picking up game ${id}.`);
      await this.#play(id, own.slice(index + 1));
    }
    return own.length > 0;
  }

  /** The clocks of `others` run meanwhile, so they are given whatever moves need no choice. */
  async #play(id: bigint, others: bigint[] = []): Promise<Summary> {
    const { terminal } = this.#context;
    const { client } = this.#screen;
    let announced = this.#againstBot;
    const onUpdate = (game: Duel): void => {
      if (game.status !== "waiting" || game.canClaim) return;
      if (!announced) terminal.say(this.#howToJoin(game));
      announced = true;
      terminal.status("Waiting for an opponent. Ctrl-C cancels", formatDuration(game.secondsLeft ?? 0));
    };
    const onError = (error: unknown): void =>
      terminal.say(terminal.style("yellow", plainText((error as Error).message)));
    const done = new AbortController();
    const tending = others.map((other) => client.tend(other, { signal: done.signal, onError }).catch(onError));
    const game = await this.#screen
      .finish(id, { signal: terminal.signal, onUpdate, onError })
      .finally(() => done.abort());
    await Promise.all(tending);
    if (!game.over) await this.#leave(id, others);

    const { status, outcome, stake, opponent } = game;
    const amount = stake > 0n ? ` ${formatAmount(stake)}` : "";
    const refund = stake > 0n ? " Your stake is returned." : "";
    if (outcome === "win") terminal.say(terminal.style(["bold", "green"], `You win${amount}.`));
    else if (outcome === "loss") terminal.say(terminal.style(["bold", "red"], `You lose${amount}.`));
    else if (outcome === "draw") terminal.say(terminal.style("bold", `A draw.${refund}`));
    else terminal.say(`${status === "cancelled" ? "Nobody joined" : "Neither player moved in time"}.${refund}`);
    this.#results.push({ id, status, outcome, stake, opponent, ...this.#screen.result(game) });
    return game;
  }

  /** A game left open would be lost on time to whoever joined it. */
  async #leave(id: bigint, others: bigint[]): Promise<never> {
    const unfinished: bigint[] = [];
    for (const each of [id, ...others]) {
      const game = await this.#screen.client.game(each);
      if (game.canCancel) await this.#takeBack(each);
      else if (!game.over) unfinished.push(each);
    }
    const advice = `Run \`sheepskin play ${this.#screen.name}\` again before your clock runs out, or you forfeit.`;
    throw new SheepskinError(
      "left",
      unfinished.length > 0 ? `You left game ${unfinished.join(", ")}. ${advice}` : "You left.",
    );
  }

  async #takeBack(id: bigint): Promise<void> {
    await this.#screen.client.cancel(id);
    this.#context.terminal.say(`Game ${id} is cancelled.`);
    await this.#withdraw();
  }

  async #withdraw(): Promise<bigint> {
    const amount = await this.#screen.client.withdraw();
    if (amount > 0n) this.#context.terminal.say(`Withdrew ${formatAmount(amount)}.`);
    return amount;
  }

  #howToJoin({ id, invited }: Duel): string {
    const { flags, requestBot } = this.#context;
    const account = requestBot && !invited ? ` --account ${flags.account === "2" ? 1 : 2}` : "";
    return `Game ${id} is open. ${invited ?? "Anyone"} can join with: sheepskin play ${this.#screen.name} --join ${id}${account}`;
  }
}

function whyNoSeat({ id, status, seat, invited, canClaim }: Duel): string {
  if (status !== "waiting" || canClaim) return `Game ${id} is no longer waiting for a player.`;
  return seat === undefined ? `Game ${id} is kept for ${invited}.` : "You cannot play against yourself.";
}

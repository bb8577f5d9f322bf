// How a player in the terminal finds an opponent for a two-player game.
import { InputError, RuleError } from "../../../prover/errors.js";
import { formatAmount, parseAmount } from "../amounts.js";
import { type Duel, parseGameId } from "../duel.js";
import { parseAddress } from "../duel-client.js";
import type { DuelScreen, MenuEntry, Start } from "./duel-screen.js";
import type { PlayContext } from "./game.js";
import type { Choice } from "./terminal.js";

export class DuelLobby<Summary extends Duel> {
  readonly #context: PlayContext;
  readonly #screen: DuelScreen<Summary>;
  readonly #botGames = new Set<bigint>();

  constructor(context: PlayContext, screen: DuelScreen<Summary>) {
    this.#context = context;
    this.#screen = screen;
  }

  /** What the command's options ask for, if anything. */
  asked(): Start | undefined {
    const asked = this.#entries().filter(({ flag }) => flag && this.#context.flags[flag] !== undefined);
    if (asked.length <= 1) return asked[0]?.start;
    throw new InputError(`Give only one of ${asked.map(({ flag }) => `--${flag}`).join(" and ")}.`);
  }

  /** Offers a rematch of `last`, and otherwise the menu. Resolves to nothing if the player quits. */
  async choose(last?: Duel): Promise<Start | undefined> {
    const { terminal, requestBot } = this.#context;
    const screen = this.#screen;
    if (last?.opponent && (await terminal.confirm("Play again?"))) {
      return () => (this.#botGames.has(last.id) ? this.#playBot() : screen.playAgain(last.id));
    }
    for (const game of await screen.client.invitations({ limit: 3 })) {
      terminal.say(terminal.style("cyan", `You are invited to ${screen.describe(game)}`));
    }
    const entries = this.#entries().filter(({ flag }) => flag !== "bot" || requestBot);
    const choices: Choice<Start | undefined>[] = entries.map(({ label, start }) => ({ label, value: start }));
    return terminal.choose("What now?", [...choices, { label: "Quit", value: undefined }], { initial: "1" });
  }

  /** What to tell the other player of a waiting game, unless that is a bot. */
  howToJoin({ id, invited }: Duel): string | undefined {
    if (this.#botGames.has(id)) return undefined;
    const { flags, requestBot } = this.#context;
    const account = requestBot && !invited ? ` --account ${flags.account === "2" ? 1 : 2}` : "";
    const command = `sheepskin play ${this.#screen.name} --join ${id}${account}`;
    return `Game ${id} is open. ${invited ?? "Anyone"} can join with:\n  ${command}`;
  }

  #entries(): MenuEntry[] {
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

  async #playBot(): Promise<bigint> {
    if (!this.#context.requestBot) throw new InputError("Bots play only on the local chain that `npm start` runs.");
    const id = await this.#screen.create();
    await this.seatBot(id);
    return id;
  }

  /** If no bot comes, the game is taken back. */
  async seatBot(id: bigint): Promise<void> {
    const { client } = this.#screen;
    this.#botGames.add(id);
    await this.#context.requestBot?.(id).catch(async (error) => {
      // Unless the bot, or someone else, sat down after all.
      if ((await client.game(id)).status !== "waiting") return;
      await client.cancel(id);
      await client.withdraw();
      throw error;
    });
  }

  async #join(): Promise<bigint | undefined> {
    const { terminal, flags } = this.#context;
    const screen = this.#screen;
    const id = typeof flags.join === "string" ? parseGameId(flags.join) : await this.#pickGame();
    const game = await screen.client.game(id);
    if (!game.canJoin) throw new RuleError(whyNoSeat(game));
    if (typeof flags.join === "string") terminal.say(screen.describe(game));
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

  async #pickGame(): Promise<bigint> {
    const { terminal } = this.#context;
    const screen = this.#screen;
    const games = (await Promise.all([screen.client.invitations(), screen.client.openGames({ limit: 10 })])).flat();
    if (!games[0]) throw new RuleError("Nobody is waiting for a game.");
    for (const game of games) terminal.say(`  ${screen.describe(game)}${game.invited ? ", kept for you" : ""}`);
    return terminal.ask("Which game?", parseGameId, { initial: `${games[0].id}` });
  }
}

function whyNoSeat({ id, status, seat, invited, canClaim }: Duel): string {
  if (status !== "waiting" || canClaim) return `Game ${id} is no longer waiting for a player.`;
  return seat === undefined ? `Game ${id} is kept for ${invited}.` : "You cannot play against yourself.";
}

import { InputError } from "../../../prover/errors.js";
import { formatAmount, formatDuration, parseAmount } from "../../common/amounts.js";
import { type Duel, otherSeat, type Seat } from "../../common/duel.js";
import type { FinishOptions } from "../../common/duel-client.js";
import { shortAddress } from "../../common/node/duel-screen.js";
import { DuelSession } from "../../common/node/duel-session.js";
import type { PlayContext } from "../../common/node/game.js";
import type { Terminal } from "../../common/node/terminal.js";
import { WolfClient } from "../client.js";
import { checkField, checkWolf, type FieldSetup, parseFieldSize } from "../field.js";
import type { Role, WolfMatch, WolfSummary } from "../state.js";
import { describeRound } from "../story.js";
import { type WolfStrategy, wolfBot } from "../strategy.js";
import { drawField } from "./draw.js";

const INTRODUCTION = `Hunting the Wolf. The wolf hides as a sheep, and kills a neighbour each round.
The shepherd scores the sheep still alive when the wolf is shot. You play each
role once, and the higher score wins.`;

const wholeNumber = (text: string): number => (/^\d+$/.test(text.trim()) ? Number(text) : Number.NaN);

export async function playWolf(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new WolfClient(context);
  terminal.say(INTRODUCTION);

  /** A flag's value or else, unless the bot is playing, an answer. */
  async function setting<T>(flag: string, question: string, initial: string, parse: (text: string) => T): Promise<T> {
    const given = flags[flag];
    if (typeof given === "string") return parse(given);
    return flags.auto ? parse(initial) : terminal.ask(question, parse, { initial });
  }
  const sheep = typeof flags.sheep === "string" ? wholeNumber(flags.sheep) : undefined;
  const parseField = (text: string): FieldSetup => checkField({ ...parseFieldSize(text), sheep });
  // Each match's terms are offered for the next.
  let field: FieldSetup = { rows: 4, columns: 4, sheep: 16 };
  let stake = 0n;
  const askWolf = (field: FieldSetup): Promise<number | undefined> =>
    setting("wolf", `As the wolf, whose skin will you wear (1 to ${field.sheep})?`, "any", (text) =>
      /^any$/i.test(text) ? undefined : checkWolf(wholeNumber(text), field),
    );

  return new DuelSession<WolfSummary>(context, {
    name: "wolf",
    client,
    async create(invited) {
      const firstRole = parseRole(flags.role);
      field = await setting("field", "Field, up to 8x8:", `${field.rows}x${field.columns}`, parseField);
      stake = await setting("stake", "Stake:", formatAmount(stake), parseAmount);
      return client.create({ ...field, stake, firstRole, invited, wolf: await askWolf(field) });
    },
    join: async ({ id, field }) => client.join(id, await askWolf(field)),
    playAgain: async (id) => client.playAgain(id, await askWolf((await client.game(id)).field)),
    finish: (id, options) => playMatch(context, client, id, options),
    describe: ({ id, field, stake, players }) => `#${id}  ${describeTerms(field, stake)}, ${shortAddress(players[0])}`,
    result: ({ players, field, scores, forfeited }) => ({ players, field, scores, forfeited }),
  }).run();
}

function parseRole(flag: string | boolean | undefined): Role {
  const role = String(flag ?? "shepherd").toLowerCase();
  if (role !== "wolf" && role !== "shepherd") throw new InputError("--role is wolf or shepherd.");
  return role;
}

function describeTerms({ rows, columns, sheep }: FieldSetup, stake: bigint): string {
  return `${sheep} sheep on ${rows}x${columns}, ${stake > 0n ? `${formatAmount(stake)} each` : "no stake"}`;
}

function playMatch(
  { terminal, flags }: PlayContext,
  client: WolfClient,
  id: bigint,
  options: FinishOptions<Duel>,
): Promise<WolfMatch> {
  let match: WolfMatch;
  let told = 0;
  const onUpdate = (update: WolfMatch): void => {
    match = update;
    options.onUpdate?.(match);
    const lines = story(terminal, match);
    for (const line of lines.slice(told)) terminal.say(line);
    told = lines.length;
    if (!match.turn || match.canClaim) return;
    const waiting = match.myTurn ? "One moment" : `Waiting for the ${match.role === "wolf" ? "shepherd" : "wolf"}`;
    terminal.status(waiting, formatDuration(match.secondsLeft ?? 0));
  };

  async function pick(question: string, legal: number[], mayPass: boolean): Promise<number | null> {
    terminal.say(drawField(terminal, match));
    const parse = (answer: string): number | null => {
      if (mayPass && /^(p|pass)$/i.test(answer)) return null;
      if (legal.includes(wholeNumber(answer))) return Number(answer);
      throw new InputError(
        `Type one of ${legal.toSorted((a, b) => a - b).join(", ")}${mayPass ? ", or p to pass" : ""}.`,
      );
    };
    const seconds = match.secondsLeft ?? 0;
    const clock = new AbortController();
    const timer = setTimeout(() => clock.abort(new Error("Your time is up.")), 1000 * (seconds + 1));
    const prompt = `${question} (${formatDuration(seconds)} left)`;
    const initial = legal.length === 1 && !mayPass ? `${legal[0]}` : "";
    return terminal.ask(prompt, parse, { initial, signal: clock.signal }).finally(() => clearTimeout(timer));
  }
  const person: WolfStrategy = {
    victim: async ({ victims }) => (await pick("Kill which sheep?", victims, false)) as number,
    target: ({ targets, mayPass }) =>
      pick(mayPass ? "Shoot which sheep, or p to pass?" : "You must shoot. Which sheep?", targets, mayPass),
  };
  return client.finish(id, flags.auto ? wolfBot : person, { ...options, onUpdate });
}

/** The match so far. Later calls only add lines. */
function story(terminal: Terminal, match: WolfMatch): string[] {
  const { id, opponent, field, stake, hunts, firstWolf, scores, myWolf } = match;
  if (!opponent) return [];
  const seat = match.seat as Seat;
  const lines = [`Match ${id} against ${shortAddress(opponent)}: ${describeTerms(field, stake)}.`];
  for (const [game, { rounds, score }] of hunts.entries()) {
    const isWolf = (firstWolf === seat) === (game === 0);
    const role = isWolf ? "wolf" : "shepherd";
    const skin = isWolf ? `, in the skin of sheep ${myWolf ?? "?"}` : "";
    lines.push("", terminal.style("bold", `Game ${game + 1} of 2. You are the ${role}${skin}.`));
    for (const [index, round] of rounds.entries()) {
      lines.push(
        "",
        terminal.style("dim", `Round ${index + 1}. The flock is shuffled.`),
        ...describeRound(round, role),
      );
    }
    if (score === undefined) continue;
    const ending = score === 0 ? "No sheep is left" : `${score} ${score === 1 ? "sheep is" : "sheep are"} left`;
    lines.push(`${ending}, so ${isWolf ? "they" : "you"} score ${score}.`);
  }
  if (match.forfeited) lines.push("", `${match.outcome === "win" ? "They" : "You"} missed a deadline.`);
  else if (match.over) lines.push("", `You scored ${scores[seat]}, and they scored ${scores[otherSeat(seat)]}.`);
  return lines;
}

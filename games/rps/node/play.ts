import { InputError } from "../../../prover/errors.js";
import { formatAmount, formatDuration, parseAmount } from "../../common/amounts.js";
import { otherSeat, type Seat } from "../../common/duel.js";
import { shortAddress } from "../../common/node/duel-screen.js";
import { DuelSession } from "../../common/node/duel-session.js";
import type { PlayContext } from "../../common/node/game.js";
import { plainText, type Terminal } from "../../common/node/terminal.js";
import { checkRpsStake, type RpsBet, RpsClient } from "../client.js";
import { MOVES, type Move, parseMove } from "../rules.js";
import type { RpsGame, RpsPlayer, RpsSummary } from "../state.js";

export async function playRps(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new RpsClient(context);
  if (typeof flags.name === "string") await client.setUsername(flags.name);
  if (typeof flags.search === "string") return search(terminal, client, flags.search);
  terminal.say(`Rock-paper-scissors. ${describePlayer(await client.playerDetails())}`);

  const parseStake = (text: string): bigint => checkRpsStake(parseAmount(text));
  let stake = 10n ** 16n;
  const askMove = async (): Promise<Move> =>
    typeof flags.move === "string" ? parseMove(flags.move) : terminal.ask("Rock, paper or scissors?", parseTypedMove);
  const askBet = async (): Promise<RpsBet> => {
    const initial = formatAmount(stake);
    stake =
      typeof flags.stake === "string" ? parseStake(flags.stake) : await terminal.ask("Stake:", parseStake, { initial });
    return { stake, move: await askMove() };
  };
  const askText = (question: string): Promise<string> => terminal.ask(question, (text) => text);
  const rename = async (): Promise<undefined> => {
    await client.setUsername(await askText("Your username:"));
    terminal.say(describePlayer(await client.playerDetails()));
  };

  return new DuelSession<RpsSummary>(context, {
    name: "rps",
    client,
    create: async (invited) => client.create({ ...(await askBet()), invited }),
    join: async ({ id }) => client.join(id, await askMove()),
    playAgain: async (id) => client.playAgain(id, await askMove()),
    finish(id, options) {
      const tell = narrator(terminal);
      const onUpdate = (game: RpsGame): void => {
        options.onUpdate?.(game);
        tell(game);
      };
      return client.finish(id, { ...options, onUpdate });
    },
    describe: describeGame,
    result: ({ players, moves, forfeited }) => ({ players, moves, forfeited }),
    extras: [
      { flag: "match", label: "Match me with anyone at my stake", start: async () => client.findMatch(await askBet()) },
      {
        label: "Search games and players",
        start: async () => void (await search(terminal, client, await askText("A game's id, an address or a name:"))),
      },
      { label: "Choose a username", start: rename },
    ],
  }).run();
}

function parseTypedMove(answer: string): Move {
  const move = MOVES.find((name) => answer && name.startsWith(answer.toLowerCase()));
  if (!move) throw new InputError("Type r, p or s.");
  return move;
}

function narrator(terminal: Terminal): (game: RpsGame) => void {
  let told = 0;
  return (game) => {
    if (!game.opponent) return;
    const [me, them] = [game.seat as Seat, otherSeat(game.seat as Seat)];
    const lines = [`Game ${game.id} against ${nameOf(game, them)}, for ${formatAmount(game.stake)} each.`];
    if (game.forfeited) lines.push(`${game.outcome === "win" ? "They" : "You"} did not reveal in time.`);
    else if (game.outcome) lines.push(`Your ${game.moves[me]} against their ${game.moves[them]}.`);
    for (const line of lines.slice(told)) terminal.say(line);
    told = lines.length;
    if (game.over || game.canClaim) return;
    const clock = formatDuration(game.secondsLeft ?? 0);
    terminal.status(game.mustReveal ? "Revealing your move" : "Waiting for them to reveal", clock);
  };
}

async function search(terminal: Terminal, client: RpsClient, text: string): Promise<unknown> {
  const { games, players } = await client.search(text);
  for (const player of players) terminal.say(`${player.address}\n  ${describePlayer(player)}`);
  for (const game of games) terminal.say(describeGame(game));
  if (games.length + players.length === 0) terminal.say("Nothing was found.");
  const brief = ({ id, status, stake, players, usernames, moves, winner }: RpsSummary): object => ({
    id,
    status,
    stake,
    players,
    usernames,
    moves,
    winner,
  });
  return { players, games: games.map(brief) };
}

function nameOf({ players, usernames }: RpsSummary, seat: Seat): string {
  const address = shortAddress(players[seat] ?? "");
  return usernames[seat] ? `${plainText(usernames[seat])} (${address})` : address;
}

function describePlayer({ username, wins, losses, draws, netWinnings }: RpsPlayer): string {
  const net = `${netWinnings > 0n ? "+" : ""}${formatAmount(netWinnings)}`;
  return `${plainText(username) || "No username"}: ${wins} won, ${losses} lost, ${draws} drawn, ${net}.`;
}

function describeGame(game: RpsSummary): string {
  const { id, stake, players, moves, winner, status } = game;
  const side = (seat: Seat): string => `${nameOf(game, seat)}${moves[seat] ? ` with ${moves[seat]}` : ""}`;
  const state =
    winner === undefined
      ? `${side(0)}${players[1] ? ` against ${side(1)}` : ""}, ${status}`
      : `${side(winner)} beat ${side(otherSeat(winner))}`;
  return `#${id}  ${formatAmount(stake)}, ${state}`;
}

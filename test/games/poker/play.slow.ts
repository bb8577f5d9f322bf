import { PassThrough } from "node:stream";
import { expect, it, onTestFinished } from "vitest";
import { runSteps } from "../../../games/common/bot-loop.js";
import { Terminal } from "../../../games/common/node/terminal.js";
import { seatPokerBot } from "../../../games/poker/node/local-table.js";
import { playPoker } from "../../../games/poker/node/play.js";
import { openRoom, serveCards } from "./room.js";

// So long that no clock runs out on a busy machine.
const room = await openRoom({ turnSeconds: "100000", dealSeconds: "100000" });
await serveCards(room);

/** Plays as account 1, with a running dealer. `reply` sees each prompt, and ends the input by giving nothing. */
async function play(flags: Record<string, string | boolean>, reply: (prompt: string) => string | undefined) {
  const stopping = new AbortController();
  const { signal } = stopping;
  const tasks = [runSteps(room.dealer.client, () => room.runDealer().then(() => "waiting"), { signal })];
  const stop = () => Promise.all([stopping.abort(), ...tasks]).then(() => undefined);
  onTestFinished(stop);
  const requestBot = async (id: bigint) => {
    tasks.push((await seatPokerBot({ ...room.optionsFor(10), signal, log: () => undefined }, id)).finished);
  };

  const [input, output] = [new PassThrough(), new PassThrough()];
  let screen = "";
  output.on("data", (data) => {
    screen += data;
    if (screen.endsWith("\n")) return;
    const line = reply(screen.slice(screen.lastIndexOf("\n") + 1));
    if (line === undefined) input.end();
    else input.write(`${line}\n`);
  });
  const context = { ...room.optionsFor(1), terminal: new Terminal(input, output), flags, requestBot };
  const outcome = await playPoker(context).catch((error) => error);
  await stop();
  return { screen, outcome };
}

it("opens a table, plays a hand against a bot, and leaves with what the table holds for the player", async () => {
  const typos = ["", "r 0.01"];
  const flags = { open: true, seats: "2", bigBlind: "2", buyIn: "200", bots: "1", hands: "1" };
  const { screen, outcome } = await play(flags, () => typos.shift() ?? "c");

  expect(screen).toContain("Type f, c, all or q");
  expect(screen).toContain("can be from 4 CHIP to 200 CHIP");
  expect(screen).toMatch(/Your cards \w[♣♦♥♠] \w[♣♦♥♠]/);
  expect(screen).toMatch(/(wins|split) the pot/);
  expect(outcome).toMatchObject({ hands: 1, cashedOut: await room.player(1).balanceOf(room.player(1).playChips!) });
  const { stack } = (await room.player(10).table(outcome.table)).me!;
  // A bot that goes broke buys in again.
  expect(outcome.cashedOut).toBeOneOf([400_00n - stack, 400_00n]);
});

it("returns to a seat that was left in the middle of a hand, and buys no second one", async () => {
  const flags = { open: true, seats: "2", bigBlind: "2", buyIn: "200", bots: "1", hands: "1" };
  const left = await play(flags, () => undefined);
  expect(left.outcome.message).toContain("You left in the middle of a hand");

  const { screen, outcome } = await play(flags, () => "q");
  expect(screen).toContain(`Back at table ${outcome.table}.`);
  expect(screen).toContain(/Your cards [^?]{5}/.exec(left.screen)![0]);
  expect(outcome.cashedOut, "all but the small blind").toBe(199_00n);
});

// `sheepskin play` against a bot, with real proofs, and a SIGKILL on each side of every transaction.
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Transaction } from "ethers";
import { afterAll, expect, test } from "vitest";
import { startLocalGames } from "../../../games/node/local-games.js";
import { rps } from "../../../games/rps/node/game.js";
import { wolf } from "../../../games/wolf/node/game.js";
import { startSheepskin } from "../../support/cli.js";
import { deployDuels } from "../../support/duels.js";
import { builtCircuit, proverFor } from "../../support/provers.js";
import { eventually, openService } from "../../support/service.js";

const table = await deployDuels();
const { chain, deployment } = table;
const node = await chain.listen(0);

/** Hears each transaction that the player sends, with a function that lets it through. */
let onTransaction: (data: string, mine: () => Promise<unknown>) => Promise<void>;
const relay = createServer(async (request, response) => {
  const body = await text(request).catch(() => "{}");
  const pass = async () => (await fetch(node.url, { method: "POST", body })).text();
  const { method, params } = JSON.parse(body);
  if (method === "eth_sendRawTransaction") await onTransaction(Transaction.from(params[0]).data, pass);
  else response.end(await pass());
}).listen(0, "127.0.0.1");
await once(relay, "listening");
const rpcUrl = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;

const { provider } = chain;
const bots = await startLocalGames({ games: [rps, wolf], deployment, provider, provers: proverFor, log: console.log });
const circuits = await Promise.all(["rpsCommit", "wolfKillSheep", "shepherdKillSheep"].map(builtCircuit));
const service = await openService({}, { circuits, routes: bots.routes, deployment: () => ({ ...deployment, rpcUrl }) });
const folder = await mkdtemp(join(tmpdir(), "sheepskin-killed-"));
afterAll(async () => {
  await bots.stop();
  relay.close().closeAllConnections();
  await Promise.all([service.close(), node.close(), rm(folder, { recursive: true })]);
});

test.each([
  { game: "rps", terms: "--move rock", sends: ["create", "reveal"] },
  { game: "wolf", terms: "--field 2x2 --auto --prove-remotely", sends: ["create", "open", "shoot", "answerAndKill"] },
] as const)("$game is played to its end", { timeout: 600_000 }, async ({ game, terms, sends }) => {
  const watcher = table[game](3);
  const killedAt = { before: [] as string[], after: [] as string[] };

  /** Says whether the player ended by themselves. */
  async function live(moment: "before" | "after") {
    const begun = (await watcher.recentGames())[0]?.players[1];
    const args = ["play", game, begun ? "--resume" : "--bot", "--stake", "0.01", ...terms.split(" ")];
    const player = startSheepskin(folder, args, { SHEEPSKIN_SERVICE_URL: service.url, SHEEPSKIN_SECRETS: folder });
    onTransaction = async (data, mine) => {
      if (moment === "after") await mine();
      killedAt[moment].push(watcher.contract.interface.getFunctionName(data.slice(0, 10)));
      player.signalGroup("SIGKILL");
    };
    const status = await player.status;
    expect([0, "SIGKILL"], player.output.stderr).toContain(status);
    return status === 0;
  }
  while (!(await live("before"))) await live("after");

  expect(killedAt.after).toEqual(killedAt.before);
  expect(killedAt.after).toEqual(expect.arrayContaining([...sends]));
  expect(await watcher.recentGames()).toMatchObject([{ over: true, forfeited: false }]);
  // The bot withdraws in its own time.
  await eventually(async () => expect(await provider.getBalance(watcher.deployed.address)).toBe(0n));
});

test("a closed window cancels a waiting game, and Ctrl-C at a question is no error", async () => {
  const start = (...args: string[]) =>
    startSheepskin(folder, ["play", "rps", "--open", "--service", service.url, "--rpc", node.url, ...args], {
      SHEEPSKIN_SECRETS: folder,
    });
  const waiting = start("--stake", "0.01", "--move", "rock", "--prove-remotely");
  const [, id] = await waiting.expectOutput("stdout", /Game (\d+) is open/);
  expect(await waiting.stop("SIGHUP")).toBe(0);
  expect(await table.rps(3).game(BigInt(id!))).toMatchObject({ status: "cancelled" });

  const asking = start();
  await asking.expectOutput("stdout", /Stake:/);
  expect(await asking.stop("SIGINT")).toBe(130);
  expect(asking.output).toEqual({ stdout: expect.stringContaining("You left."), stderr: "" });
});

test("a bot is refused a seat that is not free, and a game that has none", async () => {
  expect(await service.call("/v1/games/rps/bots", { id: 99 })).toMatchObject({ status: 422 });
  expect(await service.call("/v1/games/chess/bots", { id: 1 })).toMatchObject({ status: 404 });
});

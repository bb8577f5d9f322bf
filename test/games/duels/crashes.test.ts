// A player who dies at a transaction starts again with nothing but their account and their secrets folder.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { JsonRpcSigner, type TransactionRequest } from "ethers";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { FileSecretStore } from "../../../games/common/node/file-secret-store.js";
import { wolfBot } from "../../../games/index.js";
import { deployDuelsWithoutProofs, STAKE } from "../../support/duels.js";
import { type GameName, play } from "./terminal-player.js";

const table = await deployDuelsWithoutProofs();
const { chain } = table;
beforeEach(await chain.snapshot());
const folder = await mkdtemp(join(tmpdir(), "sheepskin-crashes-"));
afterAll(() => rm(folder, { recursive: true }));

const TERMS = { stake: "0.01", move: "rock", field: "2x3", auto: true };

/** Plays until its first transaction, where it stops for good. Gives that method's name, or nothing if it had none. */
function liveUntil(moment: "before" | "after", game: GameName, flags: object) {
  return new Promise<string | undefined>((died, failed) => {
    const signer = new JsonRpcSigner(chain.provider, chain.accounts[1].address);
    signer.sendTransaction = async (request: TransactionRequest) => {
      if (moment === "after") await signer.sendUncheckedTransaction(request);
      died(table[game](1).contract.interface.getFunctionName(request.data!.slice(0, 10)));
      return new Promise(() => {});
    };
    const options = table.options(1, { signer, store: new FileSecretStore(folder) });
    play(game, { ...options, flags: { ...TERMS, ...flags } }).result.then(() => died(undefined), failed);
  });
}

test.each([
  { game: "rps", sits: "create", sends: ["reveal", "withdrawTo"] },
  { game: "rps", sits: "join", sends: ["reveal", "withdrawTo"] },
  { game: "wolf", sits: "create", sends: ["open", "shoot", "answerAndKill"] },
  { game: "wolf", sits: "join", sends: ["open", "shoot", "answerAndKill"] },
] as const)("$game is finished by a player killed before and after $sits and each later transaction", async (row) => {
  const { game, sits, sends } = row;
  const [rps, wolf] = [table.rps(2), table.wolf(2)];
  const opponent = game === "rps" ? rps : wolf;
  const bet = { move: "scissors", stake: STAKE, rows: 2, columns: 3 } as const;
  if (sits === "join") await opponent.create(bet);

  const flags = sits === "join" ? { join: "1" } : { open: true };
  const deaths: (string | undefined)[][] = [];
  const dieTwice = async (flags: object) =>
    deaths.push([await liveUntil("before", game, flags), await liveUntil("after", game, flags)]);
  await dieTwice(flags);
  if (sits === "create") await (game === "rps" ? rps.join(1n, bet.move) : wolf.join(1n));
  for (;;) {
    while (await opponent.advance(1n, wolfBot));
    if ((await opponent.game(1n)).over) break;
    await dieTwice(flags);
  }
  await dieTwice({ resume: true });

  expect(deaths.filter(([before, after]) => before !== after)).toEqual([]);
  expect(deaths.flat()).toEqual(expect.arrayContaining([sits, ...sends]));
  expect(await opponent.game(1n)).toMatchObject({ over: true, forfeited: false });
  expect(await opponent.contract.gameCount()).toBe(1n);
  await opponent.withdraw();
  expect(await chain.provider.getBalance(opponent.deployed.address)).toBe(0n);
});

test("a player killed while their stake waits to be mined does not stake again", async () => {
  await chain.provider.send("evm_setAutomine", [false]);
  await liveUntil("after", "rps", { open: true });
  const requests = vi.spyOn(chain.provider, "send");
  const nextLife = liveUntil("after", "rps", { open: true });
  const nonceReads = () => requests.mock.calls.filter(([method]) => method === "eth_getTransactionCount");
  await vi.waitUntil(() => nonceReads().length > 3, { timeout: 120_000 });
  await chain.mine();
  await chain.provider.send("evm_setAutomine", [true]);

  await table.rps(2).join(1n, "scissors");
  expect(await nextLife).toBe("reveal");
  expect(await table.rps(2).contract.gameCount()).toBe(1n);
});

test("a player killed before and after claiming a missed deadline is still paid", async () => {
  await liveUntil("after", "rps", { open: true });
  await table.rps(2).join(1n, "paper");
  await liveUntil("after", "rps", { resume: true });
  await chain.advanceTime(601);
  for (const moment of ["before", "after"] as const) {
    expect(await liveUntil(moment, "rps", { resume: true })).toBe("claimTimeout");
  }
  expect(await play("rps", { ...table.options(1), flags: { resume: true } }).result).toMatchObject({
    withdrawn: 2n * STAKE,
  });
});

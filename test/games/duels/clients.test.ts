// What the two games' clients see to beyond the contracts' rules: reorgs, lists, rematches and the terminal.
import { ZeroHash } from "ethers";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { type Duel, MemorySecretStore, wolfBot } from "../../../games/index.js";
import { deployDuelsWithoutProofs, refusal, STAKE } from "../../support/duels.js";
import { play } from "./terminal-player.js";

const table = await deployDuelsWithoutProofs();
const { chain } = table;
beforeEach(await chain.snapshot());

const [ann, bob, eve] = [table.rps(1), table.rps(2), table.rps(3)];
const bet = { move: "rock", stake: STAKE } as const;
const ids = async (games: Promise<Duel[]>) => (await games).map(({ id }) => Number(id));

describe("a client", () => {
  test("reveals no move and no link until the other side's move is confirmed", async () => {
    const [rps, wolf] = [table.rps(1, { confirmations: 3 }), table.wolf(1, { confirmations: 3 })];
    for (const [client, seat] of [
      [rps, async () => bob.join(await rps.create(bet), "paper")],
      [wolf, async () => table.wolf(2).join(await wolf.create({ rows: 2, columns: 2 }))],
    ] as const) {
      await seat();
      await chain.mine(2);
      expect(await client.advance(1n)).toBe(false);
      await chain.mine();
      expect(await client.advance(1n)).toBe(true);
    }
  });

  test("forgets the rounds that a reorg undid", async () => {
    const [shepherd, wolf] = [table.wolf(1), table.wolf(2)];
    await wolf.join(await shepherd.create({ rows: 3, columns: 3, wolf: 1 }), 1);
    await shepherd.advance(1n);
    await wolf.advance(1n, wolfBot);
    const { targets } = await shepherd.game(1n);
    const reorg = await chain.snapshot();
    for (const target of targets.slice(0, 2)) {
      await reorg();
      await shepherd.shoot(1n, target);
      expect((await shepherd.game(1n)).hunts[0]!.rounds).toMatchObject([{ target }]);
    }
  });

  test("stakes nothing if it cannot store the secret, or on a chain that lacks the deployment", async () => {
    const store = Object.assign(new MemorySecretStore(), { add: () => Promise.reject(new Error("disk full")) });
    await expect(table.rps(1, { store }).create(bet)).rejects.toThrow("disk full");
    await expect(table.wolf(1, { store }).create({ rows: 2, columns: 2 })).rejects.toThrow("disk full");
    const contracts = { RockPaperScissors: { ...ann.deployed, blockHash: ZeroHash } };
    const stranger = table.rps(1, { deployment: { chainId: 31337, contracts } });
    expect(await refusal(stranger.create(bet))).toMatch(/^wrong_chain/);
    expect(await chain.provider.getTransactionCount(ann.player)).toBe(0);
  });

  test("lists and searches games by what they are to the player", async () => {
    await bob.setUsername("Bobby Tables");
    await bob.join(await ann.create(bet), "rock");
    await bob.create({ ...bet, invited: ann.player });
    await bob.create({ ...bet, invited: eve.player });
    await bob.create(bet);
    await ann.cancel(await ann.create(bet));
    const lists = [ann.unfinished(), ann.invitations(), ann.openGames(), ann.gamesOf()];
    expect(await Promise.all(lists.map(ids))).toEqual([[1], [2], [4], [5, 1]]);
    expect(await ids(ann.gamesOf(bob.player, { limit: 2, before: 4n }))).toEqual([3, 2]);
    expect(await ann.search(" TABLE ")).toMatchObject({ games: [], players: [{ address: bob.player }] });
    expect(await ann.search("#4")).toMatchObject({ games: [{ id: 4n }], players: [] });
  });

  test("gives both players the same rematch, even when they ask at once", async () => {
    await bob.join(await ann.create(bet), "rock");
    await Promise.all([ann.reveal(1n), bob.reveal(1n)]);
    const [hers, his] = await Promise.all([ann.playAgain(1n, "rock"), bob.playAgain(1n, "paper")]);
    expect(hers).toBe(his);
    expect(await ids(ann.unfinished())).toEqual([Number(hers)]);
    expect(await ids(bob.unfinished())).toEqual([Number(hers)]);
  });
});

describe("in the terminal", () => {
  test("a player joins from the menu, past typing errors, and sees the other's name as plain text", async () => {
    await bob.setUsername("\x1b[2JBob");
    const finished = bob.finish(await bob.create({ ...bet, move: "scissors", invited: ann.player }));
    const { result, shown } = play("rps", table.options(1), "99", "join", "", "y", "stone", "R", "n", "quit");
    expect(await result).toMatchObject({ games: [{ outcome: "win" }], withdrawn: 2n * STAKE });
    await finished;
    for (const text of ["You are invited to #1", "Type a number", "Type r, p or s.", "\uFFFD[2JBob", "You win 0.01"]) {
      expect(shown()).toContain(text);
    }
    expect(shown()).not.toContain("\x1b");
  });

  test("a player is never seated for another stake than they named", async () => {
    await bob.create(bet);
    const { result } = play("rps", { ...table.options(1), flags: { join: "1", stake: "0.001", move: "rock" } });
    await expect(result).rejects.toThrow("The stake of game 1 is 0.01 ETH");
  });

  test("a player who leaves a waiting game has it cancelled and is paid back", async () => {
    const { result, shown, terminal } = play("rps", { ...table.options(1), flags: { open: true } }, "", "rock");
    await vi.waitUntil(() => shown().includes("--join 1"), { timeout: 120_000 });
    terminal.leave();
    expect(await result).toMatchObject({ withdrawn: STAKE });
    expect(await ann.game(1n)).toMatchObject({ status: "cancelled" });
  });

  test("the shepherd sees the suspects marked, and is warned on leaving a match", async () => {
    const wolf = table.wolf(2);
    await wolf.join(await table.wolf(1).create({ rows: 1, columns: 6 }));
    await table.wolf(1).advance(1n);
    await wolf.advance(1n, wolfBot);
    const { result, shown } = play("wolf", table.options(1));
    await expect(result).rejects.toThrow("before your clock runs out");
    const marked = [...shown().matchAll(/ (\d)\?/g)].map(([, sheep]) => Number(sheep));
    expect(marked.sort()).toEqual((await wolf.game(1n)).suspects);
    expect(shown()).toMatch(/│.* X!.*│/);
  });
});

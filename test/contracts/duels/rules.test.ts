// What the two games' contracts do once a proof has been accepted.
import { toBeHex, ZeroAddress, ZeroHash } from "ethers";
import { beforeEach, describe, expect, test } from "vitest";
import { commit } from "../../../games/common/commitment.js";
import type { Move, RpsClient, WolfClient } from "../../../games/index.js";
import { SCALAR_MODULUS } from "../../../prover/groth16/bn254.js";
import { boardOf, deployDuelsWithoutProofs, NO_PROOF, refusal, STAKE, scriptedWolves } from "../../support/duels.js";
import { checkSolvency } from "./solvency.js";

const table = await deployDuelsWithoutProofs();
const { chain } = table;
beforeEach(await chain.snapshot());

const [ann, bob, eve] = [table.rps(1), table.rps(2), table.rps(3)];
const errorOf = async (call: Promise<unknown>) => (await chain.revertOf(call)).name;
const credits = (...players: (RpsClient | WolfClient)[]) => Promise.all(players.map((player) => player.credit()));
const pot = () => chain.provider.getBalance(ann.deployed.address);

async function rpsGame(first: Move = "rock", second: Move = "scissors") {
  const id = await ann.create({ move: first, stake: STAKE });
  await bob.join(id, second);
  return id;
}

describe("seats and stakes", () => {
  test("refuses a third player, and keeps none of their money", async () => {
    const id = await rpsGame();
    expect(await refusal(eve.join(id, "rock"))).toBe("NotWaiting: Game 1 is no longer waiting for a player.");
    const mined = eve.contract.join(id, 1, NO_PROOF, { value: STAKE, gasLimit: 500_000 });
    expect(await errorOf(mined)).toBe("NotWaiting");
    expect(await pot()).toBe(2n * STAKE);

    const match = await table.wolf(1).create({ rows: 2, columns: 2, stake: STAKE });
    await table.wolf(2).join(match);
    expect(await refusal(table.wolf(3).join(match))).toMatch(/^NotWaiting/);
    expect(await chain.provider.getBalance(table.wolf(1).deployed.address)).toBe(2n * STAKE);
  });

  test("takes no ETH that is not a stake", async () => {
    await expect(chain.accounts[3].sendTransaction({ to: ann.deployed.address, value: 1n })).rejects.toThrow();
  });

  test("makes the joiner match the stake, and credits any excess", async () => {
    const id = await ann.create({ move: "rock", stake: STAKE });
    const join = (value: bigint) => bob.send(bob.contract.join.populateTransaction(id, 1, NO_PROOF, { value }));
    expect(await refusal(join(STAKE / 2n))).toBe("StakeNotMatched: The stake is 0.01 ETH, but you sent 0.005 ETH.");
    await join(STAKE + 7n);
    expect(await bob.credit()).toBe(7n);
    expect(await ann.contract.getPot(id)).toBe(2n * STAKE);
  });

  test("has a minimum bet of 0.001 ETH", async () => {
    const create = async (value: bigint) =>
      ann.contract.create(1, NO_PROOF, ZeroAddress, (await chain.now()) + 999, { value });
    expect(await errorOf(create(10n ** 15n - 1n))).toBe("BetTooSmall");
    await create(10n ** 15n);
  });

  test("keeps an invitation for its guest, and nobody plays themselves", async () => {
    const id = await ann.create({ move: "rock", stake: STAKE, invited: bob.player.toLowerCase() });
    expect(await refusal(eve.join(id, "rock"))).toBe(`NotInvited: Game 1 is kept for ${bob.player}.`);
    expect(await refusal(ann.join(id, "rock"))).toMatch(/^OwnGame/);
    expect(await refusal(ann.create({ move: "rock", stake: STAKE, invited: ann.player }))).toMatch(/^OwnGame/);
    expect(await bob.contract.whoAmI(id)).toBe(0n);
    await bob.join(id, "rock");
  });

  test("lets a game wait from now until a week from now", async () => {
    const now = (await chain.now()) + 5000;
    const create = async (time: number, wait: number) => {
      await chain.setNextTimestamp(time);
      return ann.contract.create(1, NO_PROOF, ZeroAddress, time + wait, { value: STAKE, gasLimit: 500_000 });
    };
    expect(await errorOf(create(now, -1))).toBe("BadExpiry");
    expect(await errorOf(create(now + 1000, 7 * 86400 + 1))).toBe("BadExpiry");
    await create(now + 2000, 7 * 86400);
  });

  test("lets only the creator cancel, once, and not after a join or a reveal", async () => {
    const waiting = await ann.create({ move: "rock", stake: STAKE });
    expect(await refusal(eve.cancel(waiting))).toMatch(/^NotCreator/);
    await ann.cancel(waiting);
    expect(await refusal(ann.cancel(waiting))).toMatch(/^NotWaiting/);
    expect(await ann.withdraw()).toBe(STAKE);

    const id = await rpsGame("rock", "paper");
    expect(await refusal(ann.cancel(id))).toMatch(/^NotWaiting/);
    await bob.reveal(id);
    for (const player of [ann, bob]) expect(await refusal(player.cancel(id))).toMatch(/^NotWaiting/);
    expect(await credits(ann, bob)).toEqual([0n, 0n]);
  });

  test("matches seekers by stake, and passes over one who has left or lapsed", async () => {
    const seek = (player: RpsClient, stake = STAKE) => player.findMatch({ move: "rock", stake, expiresIn: 1000 });
    expect([await seek(ann), await seek(bob, 2n * STAKE)]).toEqual([1n, 2n]);
    expect(await refusal(seek(ann))).toMatch(/^OwnGame/);
    expect([await seek(eve), await seek(eve)]).toEqual([1n, 3n]);
    await eve.cancel(3n);
    expect(await seek(ann)).toBe(4n);
    await chain.advanceTime(2000);
    expect(await seek(bob)).toBe(5n);
  });
});

describe("a reveal", () => {
  test("opens only with the committed move, salt and context, each below r", async () => {
    const id = await rpsGame();
    const secret = await ann.secretOf((await ann.game(id)).commitments[0]);
    const [context, salt] = [BigInt(secret.context!), BigInt(secret.salt!)];
    const reveal = (...opening: [bigint, bigint, bigint]) => ann.contract.reveal.staticCall(id, ...opening);
    expect(await errorOf(reveal(context, 1n + SCALAR_MODULUS, salt))).toBe("IllegalMove");
    expect(await errorOf(reveal(context, 1n, salt + SCALAR_MODULUS))).toBe("NotInField");
    expect(await errorOf(reveal(context + SCALAR_MODULUS, 1n, salt))).toBe("NotInField");
    expect(await errorOf(reveal(context, 2n, salt))).toBe("WrongOpening");
    expect(await errorOf(reveal(context, 1n, salt + 1n))).toBe("WrongOpening");
    expect(await errorOf(bob.contract.reveal.staticCall(id, context, 1n, salt))).toBe("WrongOpening");
    expect(await errorOf(eve.contract.reveal.staticCall(id, context, 1n, salt))).toBe("NotAPlayer");
    await ann.reveal(id);
    expect(await refusal(ann.reveal(id))).toMatch(/^AlreadyRevealed/);
  });

  test.each([0n, 4n, 257n])("of move %i is refused, even if a proof had let it through", async (move) => {
    const id = await ann.create({ move: "rock", stake: STAKE });
    await bob.contract.join(id, commit(5n, move, 6n), NO_PROOF, { value: STAKE });
    expect(await errorOf(bob.contract.reveal.staticCall(id, 5n, move, 6n))).toBe("IllegalMove");
  });
});

describe("a payee", () => {
  async function drawAs(reenters: boolean) {
    const payee = await chain.deploy("AwkwardPlayer", reenters);
    const act = (method: string, args: unknown[] = [], value = 0n) =>
      payee.forward!(ann.deployed.address, ann.contract.interface.encodeFunctionData(method as any, args as any), {
        value,
      });
    const id = await ann.create({ move: "rock", stake: STAKE });
    await act("join", [id, commit(5n, 1n, 6n), NO_PROOF], STAKE);
    await act("reveal", [id, 5n, 1n, 6n]);
    await ann.reveal(id);
    return { payee, act };
  }

  test("that reverts blocks nobody, and can send its credit elsewhere", async () => {
    const { act } = await drawAs(false);
    expect(await ann.withdraw()).toBe(STAKE);
    expect(await errorOf(act("withdraw"))).toBe("PaymentRefused");
    expect(await errorOf(act("withdrawTo", [ZeroAddress]))).toBe("PaymentRefused");
    const elsewhere = toBeHex(0xbeef, 20);
    await act("withdrawTo", [elsewhere]);
    expect([await chain.provider.getBalance(elsewhere), await pot()]).toEqual([STAKE, 0n]);
  });

  test("that re-enters is paid once", async () => {
    const { payee, act } = await drawAs(true);
    await act("withdraw", []);
    expect(await payee.refusedReentries!()).toBe(1n);
    expect([await chain.provider.getBalance(payee), await pot()]).toEqual([STAKE, STAKE]);
  });
});

describe("silence in rock-paper-scissors", () => {
  test("before anyone joins ends in a refund that anyone can trigger", async () => {
    const id = await ann.create({ move: "rock", stake: STAKE, expiresIn: 1000 });
    expect(await refusal(eve.claimTimeout(id))).toMatch(/^DeadlineNotPassed: Too early/);
    await chain.advanceTime(2000);
    expect(await refusal(bob.join(id, "paper"))).toMatch(/^DeadlinePassed: Too late/);
    await eve.claimTimeout(id);
    expect(await credits(ann, eve)).toEqual([STAKE, 0n]);
  });

  test.each([
    { silent: "the creator", reveals: [bob], paid: [0n, 2n * STAKE], status: "won" },
    { silent: "the joiner", reveals: [ann], paid: [2n * STAKE, 0n], status: "won" },
    { silent: "both", reveals: [], paid: [STAKE, STAKE], status: "abandoned" },
  ])("of $silent", async ({ reveals, paid, status }) => {
    const id = await rpsGame("rock", "rock");
    for (const player of reveals) await player.reveal(id);
    await chain.advanceTime(601);
    for (const late of [ann, bob]) expect(await refusal(late.reveal(id))).toMatch(/^DeadlinePassed/);
    await eve.claimTimeout(id);
    expect(await credits(ann, bob)).toEqual(paid);
    expect(await ann.game(id)).toMatchObject({ status, forfeited: status === "won" });
    expect(await refusal(eve.claimTimeout(id))).toMatch(/^NotPlaying/);
  });

  test("lasts 600 seconds from the join, and again from the first reveal, to the second", async () => {
    const id = await rpsGame();
    const joined = await chain.now();
    const { context, move, salt } = await ann.secretOf((await ann.game(id)).commitments[0]);
    const at = async (seconds: number) => chain.setNextTimestamp(joined + seconds);
    const claim = () => eve.contract.claimTimeout(id, { gasLimit: 500_000 });
    await at(600);
    await ann.contract.reveal(id, context!, move!, salt!, { gasLimit: 500_000 });
    await at(1200);
    expect(await errorOf(claim())).toBe("DeadlineNotPassed");
    await at(1201);
    await claim();
  });
});

describe("Hunting the Wolf", () => {
  /** A kill and a pass, then a wolf that cannot kill and a miss, then a hit. */
  const BOARDS = ["12340", "1X340", "1XX40"].map(boardOf);
  const script = {
    victim: () => 2,
    target: ({ mayPass, targets }: { mayPass: boolean; targets: number[] }) =>
      mayPass ? null : targets.includes(3) ? 3 : 1,
  };

  async function scriptedMatch() {
    const players = await scriptedWolves(table, BOARDS);
    const id = await players[0].create({ rows: 1, columns: 5, sheep: 4, stake: STAKE, wolf: 1 });
    await players[1].join(id, 1);
    return { players, id };
  }

  test("whoever falls silent, at any move of either game, forfeits the match", async () => {
    const { players, id } = await scriptedMatch();
    const silences = new Set<string>();
    for (let match = await players[0].game(id); !match.over; match = await players[0].game(id)) {
      const mover = match.myTurn ? 0 : 1;
      silences.add(`${mover} ${match.turn} ${match.mayPass || match.target !== undefined}`);
      const restore = await chain.snapshot();
      await chain.advanceTime(601);
      expect(await errorOf(players[mover].contract.open.staticCall(id, ZeroHash))).toBe("DeadlinePassed");
      await players[1 - mover]!.contract.claimTimeout(id, { gasLimit: 500_000 });
      expect(await players[1 - mover]!.credit()).toBe(2n * STAKE);
      await restore();
      expect(await players[mover].advance(id, script)).toBe(true);
    }
    // Each player in each of: open, kill, a free and a forced shot, and an answer to a shot and to none.
    expect(silences.size).toBe(12);
    expect(await players[0].game(id)).toMatchObject({ status: "drawn", scores: [1, 1] });
    expect(await credits(...players)).toEqual([STAKE, STAKE]);
  });

  test("refuses moves out of turn, at the dead, with a false link, and a pass after no kill", async () => {
    const { players, id } = await scriptedMatch();
    const [shepherd, wolf] = players;
    expect(await errorOf(wolf.contract.open.staticCall(id, ZeroHash))).toBe("NotYourTurn");
    expect(await errorOf(shepherd.contract.open.staticCall(id, ZeroHash))).toBe("WrongLink");
    expect(await errorOf(shepherd.contract.shoot.staticCall(id, 1, ZeroHash))).toBe("WrongPhase");
    await shepherd.advance(id);
    expect(await errorOf(wolf.contract.kill.staticCall(id, 2, NO_PROOF))).toBe("WrongPhase");
    const reply = { link: ZeroHash, wasWolf: false, proof: NO_PROOF };
    expect(await errorOf(wolf.contract.answer.staticCall(id, reply))).toBe("WrongLink");
    await wolf.advance(id);
    for (const victim of [5n, 258n, 2n + SCALAR_MODULUS]) {
      expect(await errorOf(wolf.contract.kill.staticCall(id, victim, NO_PROOF))).toBe("NotAlive");
    }
    expect(await refusal(wolf.kill(id, 3))).toBe("broken_rule: sheep 3 is not next to the wolf");
    await wolf.kill(id, 2);
    expect(await refusal(shepherd.shoot(id, 2))).toBe("NotAlive: Sheep 2 is not alive.");
    const usedLink = (await shepherd.game(id)).seats[0].chains[0];
    expect(await errorOf(shepherd.contract.shoot.staticCall(id, 0, usedLink))).toBe("WrongLink");
    await shepherd.shoot(id, null);
    while (await wolf.advance(id));
    expect(await refusal(shepherd.shoot(id, null))).toMatch(/^MustShoot/);
  });

  test.each([
    [9, 1, 2, 0],
    [1, 9, 2, 0],
    [2, 2, 5, 0],
    [2, 2, 1, 0],
    [0, 2, 2, 0],
    [2, 2, 4, 2],
  ])("refuses a %ix%i field of %i sheep with first wolf %i", async (rows, columns, sheep, firstWolf) => {
    const seat = { context: 0, commitment: 0, chains: [ZeroHash, ZeroHash] as [string, string] };
    const create = table.wolf(1).contract.create.staticCall({ rows, columns, sheep, firstWolf }, seat, ZeroAddress, 0);
    expect(await errorOf(create)).toBe("BadSetup");
  });

  test("needs no stake, and scores 0 when the last sheep is eaten", async () => {
    const [first, second] = [table.wolf(1), table.wolf(2)];
    const id = await first.create({ rows: 1, columns: 2, firstRole: "wolf" });
    await second.join(id);
    const eatsTheOther = { ...script, victim: ({ victims }: { victims: number[] }) => victims[0]! };
    await Promise.all([first.finish(id, eatsTheOther), second.finish(id, eatsTheOther)]);
    expect(await first.game(id)).toMatchObject({ status: "drawn", scores: [0, 0], firstWolf: 0, stake: 0n });
  });
});

describe("what anyone can read", () => {
  test("the original's helpers answer by game", async () => {
    const { contract } = eve;
    const id = await ann.create({ move: "rock", stake: STAKE });
    const state = () => Promise.all([contract.getPot(id), contract.bothPlayed(id), contract.bothRevealed(id)]);
    expect([...(await state()), await contract.revealTimeLeft(id)]).toEqual([STAKE, false, false, 600n]);
    await bob.join(id, "paper");
    await chain.advanceTime(100);
    expect([...(await state()), await contract.revealTimeLeft(id)]).toEqual([2n * STAKE, true, false, 500n]);
    expect(await Promise.all([ann, bob, eve].map((player) => player.contract.whoAmI(id)))).toEqual([1n, 2n, 0n]);
    await ann.reveal(id);
    await bob.reveal(id);
    expect([...(await state()), await contract.revealTimeLeft(id)]).toEqual([0n, true, true, 0n]);
    expect(await refusal(eve.game(2n))).toBe("NoSuchGame: There is no game 2.");
  });

  test("records count wins, losses, draws and net winnings, and events tell each game", async () => {
    await ann.setUsername(" Åse ");
    expect(await refusal(ann.setUsername("å".repeat(17)))).toMatch(/^UsernameTooLong/);
    for (const move of ["scissors", "scissors", "rock", "paper"] as const) {
      const id = await rpsGame("rock", move);
      await ann.reveal(id);
      await bob.reveal(id);
    }
    const record = { wins: 2, losses: 1, draws: 1, netWinnings: STAKE };
    expect(await eve.playerDetails(ann.player)).toEqual({ address: ann.player, username: "Åse", ...record });
    expect(await bob.recordOf()).toEqual({ wins: 1, losses: 2, draws: 1, netWinnings: -STAKE });

    const { commitments } = await eve.game(4n);
    const events = await eve.events({ topics: [null, toBeHex(4, 32)] });
    expect(events.map(({ name, args }) => [name, ...args.toArray().slice(1, 4)])).toEqual([
      ["Created", ann.player, ZeroAddress, STAKE],
      ["Committed", ann.player, commitments[0]],
      ["Joined", bob.player],
      ["Committed", bob.player, commitments[1]],
      ["Revealed", ann.player, 1n],
      ["Revealed", bob.player, 2n],
      ["Ended", 4n, false],
    ]);
  });
});

test.each(["rps", "wolf"] as const)("%s holds what it owes, and lets each player out alone", async (game) => {
  expect([...(await checkSolvency(table, game, { runs: 1, steps: 24 }))]).toEqual(
    expect.arrayContaining(["waiting", "playing"]),
  );
});

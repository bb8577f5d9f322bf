import { Transaction, toQuantity } from "ethers";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { BlackjackClient } from "../../../games/house/index.js";
import { localWallet } from "../../../prover/deployment/local-chain.js";
import {
  ANSWER_TIME,
  BANKROLL,
  chip,
  dealing,
  eth,
  FEES,
  flipping,
  landingOn,
  NO_PROOF,
  optionsFor,
  type RiggedHouse,
  startRiggedHouse,
} from "../../games/house/rigged-house.js";

let rig: RiggedHouse;
beforeAll(async () => {
  rig = await startRiggedHouse();
});
beforeEach(() => rig.reset());

describe("the doubler", () => {
  it.each([
    [true, eth(2)],
    [false, 0n],
  ])("returns double or nothing (won: %s), once", async (won, payout) => {
    const { alice, answer, house, refusal } = rig;
    const id = await alice.doubler.flip(eth(1));
    expect(await alice.doubler.state(id)).toMatchObject({ status: "awaiting-answer", payout: undefined });
    expect(await refusal(house.settle(id))).toBe("AnswerPending");
    await answer(id, flipping(won));
    await alice.doubler.claim(id);
    await alice.doubler.claim(id);
    expect(await alice.doubler.state(id)).toMatchObject({ status: "settled", payout });
    expect(await alice.doubler.withdraw()).toBe(payout);
    expect(await house.bankroll()).toBe(BANKROLL + eth(1) - payout);
  });

  it("takes a plain transfer as a stake, less the fee, and credits the sender", async () => {
    const { alice, answer, chain, doorway } = rig;
    await chain.accounts[2].sendTransaction({ to: doorway, value: eth(1) + FEES.wager });
    const [id] = await alice.doubler.unfinished("doubler");
    await answer(id!, flipping(true));
    await alice.doubler.claim(id!);
    expect(await alice.credit()).toBe(eth(2));
    expect(await chain.provider.getBalance(doorway)).toBe(0n);
  });

  it("returns a transfer that is too small, too large, or sent to the House itself", async () => {
    const send = (to: any, value: bigint) => rig.refusal(rig.chain.accounts[2].sendTransaction({ to, value }));
    expect(await send(rig.doorway, FEES.wager)).toBe("BetTooSmall");
    expect(await send(rig.doorway, eth(11))).toBe("BetTooLarge");
    expect(await send(rig.house, eth(1))).toBe("");
  });

  it("refuses a withdrawal to itself, whose winnings would be credited to the House for good", async () => {
    const { alice, doorway, refusal } = rig;
    await alice.house.flip(alice.address, eth(1), { value: eth(2) + FEES.wager });
    expect(await refusal(alice.house.withdrawTo(doorway))).toBe("PaymentRefused");
    expect(await alice.credit()).toBe(eth(1));
  });
});

describe("a request", () => {
  it("prepays its fee, gets the excess back, and pays the keeper on the answer", async () => {
    const { alice, answer, chain, house, refusal } = rig;
    const flip = (fee: bigint) => alice.house.flip(alice.address, eth(1), { value: eth(1) + fee });
    expect(await refusal(flip(FEES.wager - 1n))).toBe("FeeTooLow");
    await flip(FEES.wager + 7n);
    expect([await alice.credit(), await house.creditOf(chain.accounts[1])]).toEqual([7n, 0n]);
    await answer((await alice.doubler.unfinished("doubler"))[0]!, 1n);
    expect(await house.creditOf(chain.accounts[1])).toBe(FEES.wager);
  });

  it("prepays twice the base fee when gas is dear", async () => {
    const { alice, answer, chain, house } = rig;
    const baseFee = 100n * 10n ** 9n;
    await chain.provider.send("hardhat_setNextBlockBaseFeePerGas", [toQuantity(baseFee)]);
    await chain.mine();
    const id = await alice.doubler.flip(eth(1));
    const { baseFeePerGas } = (await chain.provider.getBlock("latest"))!;
    await answer(id, 1n);
    expect(await house.creditOf(chain.accounts[1])).toBe(380_000n * 2n * baseFeePerGas!);
  });

  it("is answered only by the keeper, once, and not in its own block", async () => {
    const { alice, answer, chain, house, refusal } = rig;
    const id = await alice.doubler.flip(eth(1));
    expect(await refusal(alice.house.answer(id, flipping(true), NO_PROOF))).toBe("NotKeeper");
    await answer(id, flipping(false));
    expect(await refusal(answer(id, flipping(true)))).toBe("AlreadyAnswered");

    const next = id + 1n + 128n * BigInt((await chain.provider.getBlockNumber()) + 1 - Number(id / 128n));
    const { hash } = await chain.inOneBlock(async () => {
      await alice.house.flip(alice.address, eth(1), { value: eth(2), gasLimit: 300_000 });
      return answer(next, flipping(true));
    });
    expect((await chain.provider.getTransactionReceipt(hash))!.status).toBe(0);
    expect((await house.openWager(next)).wager.requestBlock).not.toBe(0n);
  });

  it("is gone once settled, under its own id and under its seat's number", async () => {
    const id = await rig.alice.doubler.flip(eth(1));
    await rig.answer(id, flipping(true));
    await rig.house.settle(id);
    for (const other of [id, id % 128n, 0n]) expect(await rig.refusal(rig.house.settle(other))).toBe("WagerNotOpen");
    await rig.alice.doubler.flip(eth(1));
    expect(await rig.refusal(rig.answer(id, flipping(true)))).toBe("WagerNotOpen");
  });

  it("can be answered 256 blocks later, and has no second outcome after 257", async () => {
    const { alice, answer, chain, house, refusal } = rig;
    const id = await alice.doubler.flip(eth(1));
    await chain.mine(255);
    const undo = await chain.snapshot();
    await answer(id, flipping(false));
    await undo();
    await chain.mine();
    expect(await refusal(answer(id, flipping(false)))).toBe("AnswerTooLate");
    await house.settle(id);
    expect(await alice.credit()).toBe(eth(2) + FEES.wager);
  });

  it("can be answered in its last second, and only claimed after it", async () => {
    const { alice, answer, chain, house, refusal } = rig;
    const id = await alice.doubler.flip(eth(1));
    const { deadline } = await alice.doubler.state(id);
    const undo = await chain.snapshot();
    await chain.setNextTimestamp(deadline!);
    await answer(id, flipping(false));
    await undo();
    await chain.setNextTimestamp(deadline!);
    expect(await refusal(house.settle(id))).toBe("AnswerPending");
    await chain.setNextTimestamp(deadline! + 1);
    expect(await refusal(answer(id, flipping(false)))).toBe("AnswerTooLate");
  });

  it("is refused once 127 are open, though the wheel still spins", async () => {
    const { alice, bob, answer } = rig;
    const overrides = { value: eth(0.001) + FEES.wager, gasLimit: 300_000 };
    for (let count = 0; count < 127; count++) await alice.house.flip(alice.address, eth(0.001), overrides);
    await expect(bob.blackjack.deal(eth(1))).rejects.toThrow("as many open bets as it can answer");
    await bob.roulette.spin(await bob.roulette.bet([chip(1, "red")]));
    const [first] = await alice.doubler.unfinished("doubler");
    await answer(first!, 1n);
    await alice.doubler.claim(first!);
    expect(await bob.blackjack.deal(eth(1))).not.toBe(first);
  });
});

describe("a bet that a reorg undoes", () => {
  /** Deals with three confirmations, and gives Bob's hand the block and the seat that this one was first mined in. */
  async function dealAndReorganize() {
    const { bob, chain, deployment } = rig;
    const reorganize = await chain.snapshot();
    let onMined: (hash: string) => void;
    const mined = new Promise<string>((resolve) => {
      onMined = resolve;
    });
    const client = new BlackjackClient({
      ...optionsFor(deployment, localWallet(5, chain.provider)),
      confirmations: 3,
      onTransaction: ({ hash, state }) => state === "mined" && onMined(hash),
    });
    const dealt = client.deal(eth(1));
    const { serialized } = Transaction.from((await chain.provider.getTransaction(await mined))!);
    await reorganize();
    await bob.blackjack.deal(eth(1));
    return { client, dealt, serialized };
  }

  it("is followed to its new block", async () => {
    const { client, dealt, serialized } = await dealAndReorganize();
    await rig.chain.provider.broadcastTransaction(serialized);
    await rig.chain.mine(3);
    expect([await dealt]).toEqual(await client.unfinished("blackjack"));
  });

  it("is reported if it is not mined again", async () => {
    const { dealt } = await dealAndReorganize();
    await Promise.all([expect(dealt).rejects.toThrow("A reorg undid"), rig.chain.mine(3)]);
  });
});

describe("a house that hides a result", () => {
  /** What the player is credited, fees aside, for each of `answers`, and then for no answer. */
  async function payouts(id: bigint, answers: bigint[], refund: bigint) {
    const { alice, answer, chain, house } = rig;
    const undo = await chain.snapshot();
    const shown: bigint[] = [];
    for (const value of answers) {
      await answer(id, value);
      await house.settle(id);
      shown.push(await alice.credit());
      await undo();
    }
    await chain.advanceTime(ANSWER_TIME + 1);
    await house.settle(id);
    return { best: shown.sort((a, b) => Number(b - a))[0], hidden: (await alice.credit()) - refund };
  }

  it("pays for a flip as if it had lost", async () => {
    const id = await rig.alice.doubler.flip(eth(1));
    expect(await payouts(id, [flipping(true), flipping(false)], FEES.wager)).toEqual({ best: eth(2), hidden: eth(2) });
  });

  it("pays for a spin as much as the worst of the 37 numbers", async () => {
    const { roulette } = rig.alice;
    const id = await roulette.spin(await roulette.bet([chip(1, "red"), chip(1, "column 2"), chip(0.1, 17)]));
    const answers = Array.from({ length: 37 }, (_, number) => landingOn(number));
    const paid = await payouts(id, answers, FEES.wager + 3n * FEES.chip);
    expect(paid).toEqual({ best: eth(6.6), hidden: eth(6.6) });
  });

  // test/games/house/blackjack-odds.test.ts shows the same for every hand and move.
  it("pays for a double as if it had won", async () => {
    const { blackjack } = rig.alice;
    const id = await blackjack.deal(eth(1));
    await rig.answer(id, dealing("5 6 9"));
    await blackjack.play(await blackjack.state(id), "double");
    const answers = ["T T", "8 T", "2 T"].map(dealing);
    expect(await payouts(id, answers, FEES.move)).toEqual({ best: eth(4), hidden: eth(4) });
  });
});

describe("a player that is a contract", () => {
  const deployPlayer = () => rig.chain.deploy("HousePlayer", rig.house, { value: eth(10) });
  const call = (name: string, ...args: unknown[]) => rig.house.interface.encodeFunctionData(name as any, args as any);

  it("gains nothing by betting only in a block where it would win", async () => {
    const { chain, house, refusal } = rig;
    const player = await deployPlayer();
    const value = eth(1) + FEES.wager + FEES.chip;
    const games = [
      { seat: 1n, calls: [call("flip", await player.getAddress(), eth(1))] },
      { seat: 1n, calls: [call("deal", eth(1))] },
      { seat: 0n, calls: [call("placeBets", [{ kind: 0, choice: 1, stake: eth(1) }]), call("spin", 1)] },
    ];
    for (let blocks = 0; blocks < 8; blocks++) {
      for (const { seat, calls } of games) {
        const attempt = (...more: string[]) => {
          const values = [...calls.map(() => value), ...more.map(() => 0n)];
          return refusal(player.actOnlyIfItPays!([...calls, ...more], values, { gasLimit: 1_000_000 }));
        };
        const id = BigInt((await chain.provider.getBlockNumber()) + 1) * 128n + seat;
        expect(await attempt(call("settle", id), call("withdraw"))).toBe("AnswerPending");
        expect(await attempt(call("withdraw"))).toBe("NotThisBlock");
      }
    }
    expect([await chain.provider.getBalance(player), await house.bankroll()]).toEqual([eth(10), BANKROLL]);
  });

  it("is paid once though it re-enters, and holds up nobody if it refuses ETH", async () => {
    const { alice, answer, chain, house, refusal } = rig;
    const player = await deployPlayer();
    await player.act!(call("placeBets", [{ kind: 0, choice: 1, stake: eth(1) }]), eth(1) + FEES.chip);
    const id = await alice.roulette.spin(await alice.roulette.bet([chip(1, "red")]));
    await answer(id, landingOn(1));
    const undo = await chain.snapshot();
    await house.settle(id);
    await player.act!(call("withdraw"), 0);
    expect(await chain.provider.getBalance(player)).toBe(eth(11) - FEES.chip);

    await undo();
    await player.refuseEth!();
    await house.settle(id);
    expect(await refusal(player.act!(call("withdraw"), 0))).toBe("PaymentRefused");
    expect(await alice.roulette.withdraw()).toBe(eth(2));
    await player.act!(call("withdrawTo", rig.bob.address), 0);
    expect(await house.creditOf(player)).toBe(0n);
  });
});

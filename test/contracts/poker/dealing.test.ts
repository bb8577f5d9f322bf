import { ZeroHash } from "ethers";
import { describe, expect, it } from "vitest";
import { toProofStruct } from "../../../games/common/contract-client.js";
import { requestSeed } from "../../../games/common/keeper-value.js";
import { cardName } from "../../../games/poker/cards.js";
import { DEAL_PURPOSE, dealHand, dealId, seatsHash } from "../../../games/poker/deal.js";
import { encodeHoleCards } from "../../../games/poker/hole-cards.js";
import { SCALAR_MODULUS as r } from "../../../prover/groth16/bn254.js";
import { CHEATS, fairShuffle, forgeDeal } from "../../games/poker/cheats.js";
import { openRoom, provedDeal, rewindBeforeEach, sourceOf } from "../../games/poker/room.js";

// So long that only the block hash can be what makes an answer late.
const room = await openRoom({ dealSeconds: "100000" });
const { chain } = room;
const dealer = room.dealer.client.contract;
const [id, twin] = [await room.seat(3), await room.seat(3)];
const value = await room.player(0).dealer.handFee(3);
await chain.inOneBlock(async () => {
  for (const table of [id, twin]) await room.player(0).contract.startHand(table, { value, gasLimit: 1_000_000 });
});
const [source, twinSource] = [await sourceOf(room, id), await sourceOf(room, twin)];
const [fair, twinFair] = [await provedDeal(source), await provedDeal(twinSource)];
const [deal, digest, proof] = fair;
const slots = dealHand(source);
await rewindBeforeEach(room);

const refusal = async (call: Promise<unknown>) => (await chain.revertOf(call)).name;
const fold = async (seat: number) => room.player(seat).act(await room.player(seat).table(id), { type: "fold" });

describe("a deal", () => {
  it("is taken once, from anyone who has its proof", async () => {
    await dealer.connect(chain.accounts[7]!).dealCards(id, ...fair);
    expect((await room.player(0).table(id)).phase).toBe("betting");
    expect(await refusal(dealer.dealCards(id, ...fair))).toBe("NotDue");
  });

  it.each(Object.entries(CHEATS))("is refused with %s", async (_, cheat) => {
    const forged = forgeDeal(source, cheat(source, twinSource));
    for (const claimed of [digest, forged.digest]) {
      expect(await refusal(dealer.dealCards(id, forged.deal, claimed, proof))).toBe("InvalidProof");
    }
  });

  it("is refused with any commitment raised by r", async () => {
    for (const [part, index] of [
      ["seats", 0],
      ["seats", 8],
      ["board", 2],
    ] as const) {
      const raised = { ...deal, [part]: deal[part].with(index, deal[part][index]! + r) };
      expect(await refusal(dealer.dealCards(id, raised, digest, proof))).toBe("NotInField");
    }
    expect(await refusal(dealer.dealCards(id, deal, digest + r, proof))).toBe("InvalidProof");
  });

  it("is refused at another table, and in the table's next hand", async () => {
    expect(await refusal(dealer.dealCards(id, ...twinFair))).toBe("InvalidProof");
    await dealer.dealCards(id, ...fair);
    await fold(2);
    await fold(0);
    await room.player(0).startHand(id);
    expect(await refusal(dealer.dealCards(id, ...fair))).toBe("InvalidProof");
  });

  it("has nothing in common with that of a table which started in the same block", async () => {
    await dealer.dealCards(id, ...fair);
    await dealer.dealCards(twin, ...twinFair);
    expect((await dealer.engagementOf(twin)).requestBlock).toBe((await dealer.engagementOf(id)).requestBlock);
    const twinCards = fairShuffle(twinSource).cards;
    // Unrelated decks agree in 12 of 23 places less than once in 10^14 times.
    expect(fairShuffle(source).cards.filter((card, place) => card === twinCards[place]).length).toBeLessThan(12);
    expect(new Set([...slots, ...dealHand(twinSource)].map(({ salt }) => salt)).size).toBe(24);
  });

  it("is taken 256 blocks late, but after 257 neither it nor the deal of a zero hash is", async () => {
    await chain.mine(255);
    const rewind = await chain.snapshot();
    const { blockNumber } = (await (await dealer.dealCards(id, ...fair)).wait())!;
    expect(blockNumber - (await room.player(0).table(id)).handBlock).toBe(256);

    await rewind();
    await chain.mine();
    const request = { purpose: DEAL_PURPOSE, chainId: 31337, contract: String(dealer.target), id: dealId(id, 1) };
    const second = await provedDeal({ ...source, seed: requestSeed({ ...request, blockHash: ZeroHash }) });
    for (const late of [fair, second]) {
      expect(await refusal(dealer.dealCards(id, ...late))).toBe("BlockHashUnavailable");
    }
    await chain.advanceTime(100_001);
    await room.player(1).enforceDeadline(id);
    expect((await room.player(1).table(id)).phase).toBe("closed");
  });
});

describe("opening", () => {
  const [flop, turn] = [slots[9]!, slots[10]!];
  const turnUp = (cards: number[], salt: bigint, board = deal.board) =>
    dealer.dealCommunityCards(id, seatsHash(deal), board, cards, salt);

  it("the board takes only the cards that are due, as they were committed", async () => {
    await dealer.dealCards(id, ...fair);
    expect(await refusal(turnUp(flop.cards, flop.salt))).toBe("NotDue");
    await room.checkDown(id, ({ phase }) => phase === "awaitingBoard");

    const [a, b, c] = flop.cards as [number, number, number];
    expect(await refusal(turnUp([a, b, (c + 1) % 52], flop.salt))).toBe("WrongOpening");
    expect(await refusal(turnUp([b, a, c], flop.salt))).toBe("WrongOpening");
    expect(await refusal(turnUp(turn.cards, turn.salt))).toBe("WrongOpening");
    expect(await refusal(turnUp([a, b, c + 52], flop.salt))).toBe("NotACard");
    expect(await refusal(turnUp([0, a, b, c], flop.salt))).toBe("WrongCardCount");
    expect(await refusal(turnUp(flop.cards, flop.salt + r))).toBe("NotInField");
    expect(await refusal(turnUp(flop.cards, flop.salt, twinFair[0].board))).toBe("OtherDeal");
    await turnUp(flop.cards, flop.salt);
    expect((await room.player(0).table(id)).board).toEqual(flop.cards.map(cardName));
  });

  it("at the showdown takes each live seat's own cards, and no folded seat's", async () => {
    await dealer.dealCards(id, ...fair);
    await fold(2);
    await room.checkDown(id, ({ phase }) => phase === "awaitingShowdown");
    const show = (seats: number[], shown = deal) =>
      dealer.showdown(
        id,
        shown,
        seats.map((seat) => slots[seat] as any),
      );

    expect(await refusal(show([1, 0]))).toBe("WrongOpening");
    expect(await refusal(show([0, 2]))).toBe("WrongOpening");
    expect(await refusal(show([0]))).toBe("WrongOpeningCount");
    expect(await refusal(show([0, 1, 2]))).toBe("WrongOpeningCount");
    expect(await refusal(show([1, 0], forgeDeal(source, CHEATS["swapped seats"]!(source, source)).deal))).toBe(
      "OtherDeal",
    );
    await show([0, 1]);
    expect((await room.player(0).table(id)).phase).toBe("idle");
  });

  it("by a player shows only what their own seat held", async () => {
    await dealer.dealCards(id, ...fair);
    await fold(2);
    await fold(0);
    const { cards, salt } = slots[0]!;
    const prove = async (held: number[]) => {
      const { input } = encodeHoleCards({
        context: source.context,
        cards: held.map(cardName),
        salt,
        show: [true, false],
      });
      return toProofStruct(await room.player(0).prove("pokerHoleCards", input));
    };
    const [own, bluff] = [await prove(cards), await prove(slots[1]!.cards)];
    const show = (account: number, seat: number, card: number, evidence = own) =>
      room.player(account).dealer.contract.showCards(id, 1, seat, deal, [card, 52], evidence);

    expect(await refusal(show(0, 0, slots[1]!.cards[0]!))).toBe("InvalidProof");
    expect(await refusal(show(0, 0, slots[1]!.cards[0]!, bluff))).toBe("InvalidProof");
    expect(await refusal(show(1, 0, cards[0]!))).toBe("NotYourSeat");
    expect(await refusal(show(1, 1, cards[0]!))).toBe("InvalidProof");
    await show(0, 0, cards[0]!);
  });
});

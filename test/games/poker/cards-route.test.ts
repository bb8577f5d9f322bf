import { describe, expect, it } from "vitest";
import { CARDS_PATH, cardsUrl, typedCardRequest } from "../../../games/poker/card-request.js";
import { cardName } from "../../../games/poker/cards.js";
import { PokerClient } from "../../../games/poker/client.js";
import { dealHand } from "../../../games/poker/deal.js";
import { localWallet } from "../../../prover/deployment/local-chain.js";
import { testService } from "../../support/service.js";
import { MARKER_TRACE, sendMarkerInEachField } from "../../support/service-requests.js";
import { openRoom, proverWithOtherKey, rewindBeforeEach, STACK, serveCards, sourceOf } from "./room.js";

const room = await openRoom();
const { chain, dealer } = room;
const cautious = await serveCards(room, new PokerClient({ ...room.optionsFor(19), confirmations: 5 }));
const service = await serveCards(room);
const id = await room.seat(3);
await room.player(0).startHand(id);
await room.runDealer();
const slots = dealHand(await sourceOf(room, id));
await rewindBeforeEach(room);

const STRANGER = 5;
const addressOf = (account: number) => localWallet(account).address;

async function signed(
  account: number,
  changes = {},
  { chainId = 31337, contract = dealer.client.deployed.address } = {},
) {
  const request = { tableId: String(id), hand: 1, expiry: (await chain.now()) + 300, ...changes };
  const signature = await localWallet(account).signTypedData(...typedCardRequest(chainId, contract, request));
  return { ...request, player: addressOf(account), signature };
}

async function expectRefused(request: object, status: number, reason: string, from = service) {
  const answer = await from.call(CARDS_PATH, request);
  expect(answer.body).toEqual({ error: expect.objectContaining({ message: expect.stringContaining(reason) }) });
  expect(answer.status).toBe(status);
}

async function foldAround() {
  for (const seat of [2, 0]) await room.player(seat).act(await room.player(seat).table(id), { type: "fold" });
}

it("gives each player their own cards and salt, and keeps them out of caches and the log", async () => {
  for (const [seat, { cards, salt }] of slots.slice(0, 3).entries()) {
    const request = await signed(seat);
    const { body, headers } = await service.call(CARDS_PATH, request);
    expect(body).toEqual({ seat, cards: cards.map(cardName), salt: String(salt) });
    expect(headers.get("cache-control")).toBe("no-store");
    expect(service.log.join()).not.toMatch(new RegExp(`${salt}|${request.signature}`));
  }
});

it("keeps a marker secret in any field out of the log and the metrics", async () => {
  await sendMarkerInEachField(service.call, CARDS_PATH, await signed(0));
  expect((await service.call("/metrics")).text + service.log.join()).not.toMatch(MARKER_TRACE);
});

it("takes the word of a contract wallet about its signatures", async () => {
  const wallet = await chain.deploy("SignerWallet", addressOf(STRANGER));
  await chain.provider.send("hardhat_setCode", [addressOf(1), await chain.provider.getCode(wallet.target)]);
  const { body } = await service.call(CARDS_PATH, { ...(await signed(STRANGER)), player: addressOf(1) });
  expect(body).toMatchObject({ seat: 1, salt: String(slots[1]!.salt) });
  await expectRefused({ ...(await signed(0)), player: addressOf(1) }, 401, "not that player's");
});

describe("no cards go to", () => {
  it("a stranger", async () => {
    await expectRefused(await signed(STRANGER), 403, "not dealt into");
    await expectRefused({ ...(await signed(STRANGER)), player: addressOf(0) }, 401, "not that player's");
    await expectRefused({ ...(await signed(0)), signature: "0x" }, 401, "not that player's");
  });

  it("another player", async () => {
    await expectRefused({ ...(await signed(1)), player: addressOf(0) }, 401, "not that player's");
    await expectRefused({ ...(await signed(1)), seat: 0 }, 400, "seat");
  });

  it("a seat's next occupant", async () => {
    await foldAround();
    await room.player(2).leave(id);
    await room.player(STRANGER).buyIn(id, STACK);
    expect((await room.player(STRANGER).table(id)).me?.seat).toBe(2);
    await expectRefused(await signed(STRANGER), 403, "not dealt into");
    await room.player(0).startHand(id);
    await expectRefused(await signed(STRANGER), 404, "not the table's latest hand");
  });

  it("a signature that has expired, or that would last too long", async () => {
    const request = await signed(0);
    await chain.advanceTime(300);
    expect((await service.call(CARDS_PATH, request)).status).toBe(200);
    await chain.advanceTime(1);
    await expectRefused(request, 401, "expired");
    await expectRefused({ ...request, expiry: request.expiry + 60 }, 401, "not that player's");
    await expectRefused(await signed(0, { expiry: (await chain.now()) + 601 }), 401, "at most 600 seconds");
  });

  it("a signature for another hand, table, chain or contract", async () => {
    const elsewhere = [
      await signed(0, { hand: 2 }),
      await signed(0, { tableId: "2" }),
      await signed(0, {}, { chainId: 1 }),
      await signed(0, {}, { contract: dealer.tables.deployed.address }),
    ];
    for (const request of elsewhere) {
      await expectRefused({ ...request, tableId: String(id), hand: 1 }, 401, "not that player's");
    }
    await expectRefused(elsewhere[0]!, 404, "not the table's latest hand");
    await expectRefused(elsewhere[1]!, 404, "no table 2");
  });

  it("a player whose hand is not dealt yet, or not confirmed", async () => {
    await expectRefused(await signed(0), 503, "not confirmed", cautious);
    await chain.mine(4);
    expect((await cautious.call(CARDS_PATH, await signed(0))).status).toBe(200);
    await foldAround();
    await room.player(0).startHand(id);
    await expectRefused(await signed(0, { hand: 2 }), 503, "has not been dealt");
  });
});

describe("a client", () => {
  it("refuses cards that the chain's commitment does not hold", async () => {
    const answer = { seat: 0, cards: slots[1]!.cards.map(cardName), salt: String(slots[0]!.salt) };
    const liar = await testService({}, { circuits: [], routes: [(app) => void app.post(CARDS_PATH, () => answer)] });
    await dealer.client.contract.publishUrl(liar.url);
    const player = new PokerClient(room.optionsFor(0));
    await expect(player.holeCards(await player.table(id))).rejects.toMatchObject({ code: "wrong_cards" });
  });

  it("takes no seat with a key that the chain's verifier refuses", async () => {
    const player = new PokerClient({ ...room.optionsFor(STRANGER), provers: proverWithOtherKey });
    await expect(player.buyIn(id, STACK)).rejects.toThrow("verifier for pokerHoleCards refuses");
    expect(await chain.provider.getTransactionCount(player.player)).toBe(0);
  });

  it("keeps its cards, and so needs the dealer only once", async () => {
    const player = new PokerClient(room.optionsFor(0));
    await player.holeCards(await player.table(id));
    await dealer.client.contract.publishUrl("");
    expect(await player.holeCards(await player.table(id))).toEqual(slots[0]!.cards.map(cardName));
  });

  it("asks for cards across a network only under TLS", () => {
    expect(cardsUrl("https://dealer.example/a/", 1).href).toBe(`https://dealer.example/a${CARDS_PATH}`);
    for (const url of ["http://dealer.example", "dealer.example"]) expect(() => cardsUrl(url, 1)).toThrow("https://");
  });
});

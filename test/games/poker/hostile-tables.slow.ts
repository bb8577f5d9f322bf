// What one table, token or caller could do to the dealer, or to players elsewhere.
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { PokerClient } from "../../../games/poker/client.js";
import { answerCardRequest } from "../../../games/poker/node/cards-route.js";
import { Dealer } from "../../../games/poker/node/dealer.js";
import { openRoom, rewindBeforeEach } from "./room.js";

const ENDLESS_LOOP = "0x5b5f56";

const room = await openRoom();
const { chain } = room;
const [id, other] = [await room.seat(2), await room.seat(2)];
const first = room.player(0);
const { contract } = room.dealer.client;
await rewindBeforeEach(room);

const dealerWith = (maxTables: number, confirmations = 0) =>
  new Dealer({ ...room.optionsFor(19), confirmations }, { maxTables, url: () => room.url });
const dutiesOf = async (dealer: Dealer) => dealer.duties(await room.view());
const namesOf = async (dealer: Dealer) => (await dutiesOf(dealer)).map(({ name }) => name);

describe("the dealer", () => {
  it("goes on dealing when a reorg undoes a table, and its acceptance is mined all the same", async () => {
    const reorganize = await chain.snapshot();
    await room.fillTable(2);
    const [duty] = await dutiesOf(dealerWith(16));
    const acceptance = await duty!.prepare();
    await reorganize();
    await chain.accounts[19]!.sendTransaction({ ...acceptance, gasLimit: 500_000 }).catch(() => undefined);

    await first.startHand(id);
    expect(await namesOf(dealerWith(16))).toEqual([`deal hand 1 at table ${id}`]);
    expect([...(await contract.acceptedTables())]).toEqual([id, other]);
  });

  it("posts no bond if waiting for confirmations would use up its time to deal", async () => {
    await room.fillTable(2);
    await chain.provider.send("hardhat_mine", ["0x100", "0xc"]);
    const accept = async (confirmations: number) =>
      (await dutiesOf(dealerWith(16, confirmations))).find(({ name }) => name.startsWith("accept"))!.prepare();
    await expect(accept(20)).rejects.toThrow("20 confirmations");
    expect((await accept(12)).value).toBe(await contract.MIN_BOND());
  });

  it("lets its tables go though players always have cards due", async () => {
    await first.startHand(id);
    expect(await namesOf(dealerWith(0))).toEqual([
      `deal hand 1 at table ${id}`,
      `release table ${other}`,
      `release table ${id}`,
    ]);
  });

  it("ends a hand that it was late for and that nobody voids, so that it can replace its secret", async () => {
    await contract.releaseTable(other);
    await first.startHand(id);
    await chain.advanceTime(240 + 301);
    await room.runDealer();
    expect((await first.table(id)).phase).toBe("closed");
    expect(await contract.isIdle()).toBe(true);
  });

  it("gives a stranger's wallet contract little gas on its node", async () => {
    const { provider } = room.dealer.tables;
    const player = "0x".padEnd(42, "7");
    await provider.send("hardhat_setCode", [player, ENDLESS_LOOP]);
    const call = vi.spyOn(provider, "call");
    onTestFinished(() => call.mockRestore());
    const desk = { tables: room.dealer.tables, chainId: room.deployment.chainId, secret: async () => room.secret };
    const request = { tableId: String(id), hand: 1, expiry: (await chain.now()) + 60, player, signature: "0x" };
    await expect(answerCardRequest(desk, request)).rejects.toThrow("not that player's");
    expect(call.mock.calls.map(([{ gasLimit }]) => gasLimit)).toEqual([1_000_000n]);
  });
});

it("a token whose symbol is not text hides no table from the list", async () => {
  const token = await chain.deploy("OddToken");
  const data = token.interface.encodeFunctionData("setSymbol", ["~~"]).replace("7e7e", "fffe");
  await chain.accounts[0]!.sendTransaction({ to: token.target, data });
  await first.contract.createTable(1, 2, 2, token.target);
  const tables = await new PokerClient(room.optionsFor(3)).tables();
  expect(tables.map(({ token }) => token.symbol)).toEqual(["units", "CHIP", "CHIP"]);
});

it("nor does a token that never answers", async () => {
  const token = "0x".padEnd(42, "8");
  await chain.provider.send("hardhat_setCode", [token, ENDLESS_LOOP]);
  await first.contract.createTable(1, 2, 2, token);
  const call = vi.spyOn(first.provider, "call");
  onTestFinished(() => call.mockRestore());
  expect((await first.tables()).map(({ token }) => token.symbol)).toEqual(["units", "CHIP", "CHIP"]);
  const limits = call.mock.calls.filter(([{ to }]) => to === token).map(([{ gasLimit }]) => gasLimit);
  expect(limits).toEqual([200_000n, 200_000n]);
});

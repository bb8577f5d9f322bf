import { describe, expect, it, onTestFinished } from "vitest";
import { secretCommitment } from "../../../games/common/keeper-value.js";
import { cardName } from "../../../games/poker/cards.js";
import { dealHand } from "../../../games/poker/deal.js";
import { PokerDealerClient } from "../../../games/poker/dealer-client.js";
import { Dealer } from "../../../games/poker/node/dealer.js";
import { type DealerOptions, startDealer } from "../../../games/poker/node/keeper.js";
import type { PokerTableState } from "../../../games/poker/state.js";
import { localWallet } from "../../../prover/deployment/local-chain.js";
import { eventually } from "../../support/service.js";
import { openRoom, proverWithOtherKey, rewindBeforeEach, serveCards, sourceOf } from "./room.js";

const room = await openRoom();
const { chain } = room;
await serveCards(room);
const id = await room.seat(2);
const first = room.player(0);
const { contract, player: account } = room.dealer.client;
const options = room.optionsFor(19);
await new PokerDealerClient(options).keepSecret(secretCommitment(room.secret), { secret: String(room.secret) });
await rewindBeforeEach(room);

/** A new run, which shares only the secret store with the last. */
async function start(changes: Partial<DealerOptions> = {}) {
  const log: string[] = [];
  const keeper = await startDealer({
    ...options,
    signer: localWallet(19, chain.provider),
    serviceUrl: Promise.resolve(room.url),
    signal: new AbortController().signal,
    log: (line) => log.push(line),
    ...changes,
  });
  onTestFinished(keeper.stop);
  return { log, stop: keeper.stop };
}

const until = (state: Partial<PokerTableState>, table = id) =>
  eventually(async () => expect(await first.table(table)).toMatchObject(state));
const untilCardsAreDue = () => room.checkDown(id, ({ phase }) => phase !== "betting");
const nonce = (block = "latest") => chain.provider.getTransactionCount(account, block);
const automine = (on: boolean) => chain.provider.send("evm_setAutomine", [on]);

describe("the dealer's keeper", () => {
  it("finishes a hand though it dies with each of its transactions in flight, and sends none twice", async () => {
    await first.startHand(id);
    const before = await nonce();
    let held: string[] | undefined;
    for (let step = 1; step <= 5; step++) {
      await automine(false);
      const killed = await start();
      await eventually(async () => expect(await nonce("pending")).toBe(before + step));
      await killed.stop();
      const restarted = await start();
      await chain.mine();
      await automine(true);
      await restarted.stop();
      expect(restarted.log).toEqual([]);
      held ??= await first.holeCards(await first.table(id));
      await untilCardsAreDue();
    }
    const table = await first.table(id);
    expect(table).toMatchObject({ phase: "idle", dealer: "dealing" });
    expect(await first.history(table)).toContainEqual(expect.objectContaining({ type: "showdown", cards: held }));
    expect(await nonce()).toBe(before + 5);
  });

  it("deals again, from a new deck, when a reorg moves the start of the hand", async () => {
    const reorganize = await chain.snapshot();
    await start({ stuckAfterMs: 200 });
    await first.startHand(id);
    await until({ phase: "betting" });
    await first.holeCards(await first.table(id));
    const undone = dealHand(await sourceOf(room, id));

    await reorganize();
    await chain.mine();
    await first.startHand(id);
    await until({ phase: "betting" });
    const slots = dealHand(await sourceOf(room, id));
    expect(await first.holeCards(await first.table(id))).toEqual(slots[0]!.cards.map(cardName));
    expect(new Set([...undone, ...slots].map(({ salt }) => salt)).size).toBe(24);
  });

  it("does not start with a key that the chain's verifier refuses", async () => {
    await expect(start({ provers: proverWithOtherKey })).rejects.toThrow("verifier for pokerDeal refuses");
  });
});

describe("the dealer", () => {
  const dealerWith = (maxTables: number, confirmations = 0) =>
    new Dealer({ ...options, confirmations }, { maxTables, url: () => room.url });
  const dutiesOf = async (dealer: Dealer) => (await dealer.duties(await room.view())).map(({ name }) => name);

  it("opens no card until the betting before it is confirmed", async () => {
    await first.startHand(id);
    await room.checkDown(id, ({ phase }) => phase === "awaitingBoard");
    await chain.mine(2);
    expect(await dutiesOf(dealerWith(16, 3))).toEqual([]);
    await chain.mine();
    expect(await dutiesOf(dealerWith(16, 3))).toEqual([`open the flop of hand 1 at table ${id}`]);
  });

  it("leaves a table that has long been idle, and comes back when a player sits in", async () => {
    await chain.advanceTime(20 * 60);
    expect(await room.runDealer()).toEqual([]);
    await chain.advanceTime(11 * 60);
    await room.runDealer();
    expect((await first.table(id)).dealer).toBe("none");
    await first.sitIn(id);
    await room.runDealer();
    expect((await first.table(id)).dealer).toBe("dealing");
  });

  it("at its limit, gives an idle table's place to one that is waiting", async () => {
    const waiting = await room.fillTable(2);
    await chain.advanceTime(181);
    expect(await dutiesOf(dealerWith(1))).toEqual([`release table ${id}`]);
    await contract.releaseTable(id);
    expect(await dutiesOf(dealerWith(1))).toEqual([`accept table ${waiting}`]);
  });

  it("with a limit of none, sees out a hand that its players abandon, and takes its bond back", async () => {
    await first.startHand(id);
    await start({ maxTables: 0 });
    await until({ phase: "betting", dealer: "closing" });
    await chain.advanceTime(120 + 301);
    await until({ phase: "idle", dealer: "none" });
    expect(await contract.queryFilter(contract.filters.TableReleased(id))).toHaveLength(1);
  });
});

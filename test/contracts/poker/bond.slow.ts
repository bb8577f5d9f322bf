import { describe, expect, it } from "vitest";
import type { PokerTableState } from "../../../games/poker/state.js";
import { openRoom, rewindBeforeEach, STACK } from "../../games/poker/room.js";

const room = await openRoom();
const { chain } = room;
const { contract: dealer, player: keeper } = room.dealer.client;
const [id, bystander] = [await room.seat(3), await room.seat(2)];
const players = [0, 1, 2].map((account) => room.player(account));
const first = room.player(0);
const stranger = room.player(7);
const bond = await dealer.MIN_BOND();
await first.startHand(id);
const { fee } = await dealer.engagementOf(id);
const change = await dealer.creditOf(first.player);
await rewindBeforeEach(room);

const refusal = async (call: Promise<unknown>) => (await chain.revertOf(call)).name;
const held = () => chain.provider.getBalance(dealer.target);
const openTable = () => first.createTable({ token: first.playChips!, buyIn: 1n, bigBlind: 2n, seats: 2 });

describe("a table", () => {
  it("is owed nothing until the keeper accepts it with a bond", async () => {
    const fresh = await openTable();
    for (const player of players.slice(0, 2)) await player.buyIn(fresh, STACK);
    await expect(first.startHand(fresh)).rejects.toMatchObject({ errorName: "NotAccepted" });
    expect(await refusal(stranger.dealer.contract.acceptTable(fresh, { value: bond }))).toBe("NotKeeper");
    expect(await refusal(dealer.acceptTable(fresh, { value: bond - 1n }))).toBe("BondTooSmall");
    await dealer.acceptTable(fresh, { value: bond });
    expect(await refusal(dealer.acceptTable(fresh, { value: bond }))).toBe("AlreadyAccepted");
    await first.startHand(fresh);
  });

  it("prepays each hand, and the keeper earns that only by dealing", async () => {
    expect(await refusal(first.contract.startHand(bystander, { value: 1 }))).toBe("FeeTooLow");
    expect(await held()).toBe(2n * bond + fee + change);
    expect(await dealer.creditOf(keeper)).toBe(0n);
    await room.runDealer();
    expect(await dealer.creditOf(keeper)).toBe(fee);
  });

  it("keeps the bond until its hand is over, and the secret until no table has one", async () => {
    await dealer.releaseTable(id);
    expect(await first.table(id)).toMatchObject({ dealer: "closing", bond });
    await dealer.releaseTable(bystander);
    expect(await dealer.creditOf(keeper)).toBe(bond);
    expect(await refusal(dealer.releaseTable(bystander))).toBe("NotAccepted");
    expect(await refusal(dealer.commitSecret(1))).toBe("SecretInUse");

    await room.runDealer();
    for (const player of [players[2]!, first]) await player.act(await player.table(id), { type: "fold" });
    await expect(first.startHand(id)).rejects.toMatchObject({ errorName: "NotAccepted" });
    await room.runDealer();
    expect(await dealer.creditOf(keeper)).toBe(2n * bond + fee);
    await dealer.commitSecret(1);
  });
});

it("lets nobody else speak for the table contract or the keeper", async () => {
  const { contract } = stranger.dealer;
  expect(await refusal(contract.forfeit(id, [stranger.player]))).toBe("NotTable");
  expect(await refusal(contract.requestCards(id, 2, stranger.player, { value: bond }))).toBe("NotTable");
  expect(await refusal(contract.releaseTable(id))).toBe("NotKeeper");
  expect(await refusal(contract.publishUrl("https://thief.example"))).toBe("NotKeeper");
  expect(await refusal(contract.serve(stranger.player))).toBe("NotDeployer");
  expect(await refusal(first.dealer.contract.serve(stranger.player))).toBe("AlreadyServing");
});

it.each<[string, (table: PokerTableState) => boolean]>([
  ["deal", () => true],
  ["flop", ({ phase }) => phase === "awaitingBoard"],
  ["showdown", ({ phase }) => phase === "awaitingShowdown"],
])("a dealer that is late with the %s loses its bond, and each player leaves with every chip", async (step, isDue) => {
  await room.checkDown(id, isDue);
  const [duty] = await room.dealer.duties(await room.view());
  const answer = await duty!.prepare();
  const { deadline } = (await first.table(id)).clock!;
  await chain.setNextTimestamp(deadline);
  expect(await refusal(stranger.contract.enforceDeadline(id, { gasLimit: 500_000 }))).toBe("DeadlineNotPassed");
  await chain.advanceTime(1);
  expect(await refusal(chain.accounts[19]!.sendTransaction(answer))).toBe("DeadlinePassed");
  await stranger.enforceDeadline(id);

  expect(await first.table(id)).toMatchObject({ phase: "closed", dealer: "none", bond: 0n });
  expect(await refusal(dealer.releaseTable(id))).toBe("NotAccepted");
  expect(await refusal(dealer.acceptTable(id, { value: bond }))).toBe("NotDue");
  const unearned = step === "deal" ? fee : 0n;
  const paid = [];
  for (const player of players) paid.push([await player.leave(id), await player.dealer.withdraw()]);
  // The wei that is left over goes to the last player, on the button.
  expect(paid).toEqual([
    [STACK, bond / 3n + change + unearned],
    [STACK, bond / 3n],
    [STACK, bond / 3n + 1n],
  ]);
  expect(await dealer.creditOf(keeper)).toBe(fee - unearned);
  expect(await held(), "the other table's bond").toBe(bond + fee - unearned);
  expect((await first.table(bystander)).canStart).toBe(true);
});

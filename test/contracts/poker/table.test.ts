import type { LogDescription } from "ethers";
import { beforeAll, describe, expect, it } from "vitest";
import { seatsIn } from "../../../games/poker/table.js";
import { ScriptedTables } from "../../../scripts/replay/scripted-tables.js";
import { startChain } from "../../support/chain.js";
import { Felt } from "./felt.js";

const DRY_BOARD = "2c 7d 9h Js 3c";

let tables: ScriptedTables;
beforeAll(async () => {
  tables = await ScriptedTables.deploy(await startChain());
});

async function dealt(stacks: number[], options = {}) {
  const felt = await Felt.open(tables, stacks, options);
  await felt.start();
  return felt;
}

const pots = (events: LogDescription[]) =>
  events.filter(({ name }) => name === "PotAwarded").map(({ args }) => [Number(args.amount), seatsIn(args.winners)]);

describe("a table", () => {
  it.each([
    ["ZeroAmount", 0, 6, 100],
    ["BadSeatCount", 1, 1, 100],
    ["BadSeatCount", 1, 10, 100],
    ["BigBlindTooSmall", 1, 6, 1],
    ["TooManyChips", 2n ** 96n, 6, 100],
  ])("is refused with %s", async (name, ...terms) => {
    const creation = tables.play(0, "createTable", ...terms, tables.token.target);
    expect((await tables.chain.revertOf(creation)).name).toBe(name);
  });

  it("takes a seat's buy-in or more, until it is full", async () => {
    const [created] = await tables.play(0, "createTable", 500, 2, 100, tables.token.target);
    const felt = new Felt(tables, created!.args.tableId);
    expect(await felt.refusal(felt.call(0, "buyIn", 499))).toBe("BuyInTooSmall");
    await felt.call(0, "buyIn", 500);
    await felt.call(0, "buyIn", 1);
    expect(await felt.refusal(felt.call(0, "startHand"))).toBe("NotEnoughPlayers");
    expect(await felt.refusal(felt.call(1, "buyIn", 2n ** 96n - 501n))).toBe("TooManyChips");
    await felt.call(1, "buyIn", 700);
    expect(await felt.refusal(felt.call(2, "buyIn", 500))).toBe("TableFull");
    expect(await felt.refusal(felt.call(2, "startHand"))).toBe("NotSeated");
    expect((await felt.state()).stacks).toEqual([501, 700]);
  });

  it("takes cards only from its source, and only those that are due", async () => {
    const felt = await Felt.open(tables, [1000, 1000]);
    await felt.call(0, "startHand");
    expect(await felt.refusal(felt.call(0, "receiveDeal"))).toBe("NotCardSource");
    expect(await felt.refusal(felt.play("0 call"))).toBe("WrongPhase");
    await tables.deal("dealCards", felt.id);
    expect(await felt.refusal(felt.turnUp("2c 3c 4c"))).toBe("WrongPhase");
    await felt.play("0 call, 1 check");
    expect(await felt.refusal(felt.turnUp("2c"))).toBe("WrongCardCount");
  });

  it("keeps the chips of a live hand, and lets a player who has folded go", async () => {
    const felt = await dealt([1000, 1000, 1000]);
    expect(await felt.refusal(felt.withdraw(0, 1))).toBe("StillInHand");
    expect(await felt.refusal(felt.call(0, "buyIn", 1))).toBe("StillInHand");
    await felt.play("2 call, 0 fold");
    expect(await felt.refusal(felt.withdraw(0, 951))).toBe("NotEnoughChips");
    await felt.withdraw(0, 950);
    expect(await felt.refusal(felt.call(3, "buyIn", 1000)), "the seat is frozen").toBe("TableFull");
    await felt.play("1 fold");
    await felt.call(3, "buyIn", 1000);
    expect((await felt.state()).stacks).toEqual([1000, 900, 1150]);
  });

  it("gives a newcomer the seat of someone who has sat out for ten minutes, who keeps their chips", async () => {
    const felt = await Felt.open(tables, [1000, 800]);
    await felt.call(1, "sitOut");
    expect(await felt.refusal(felt.call(2, "buyIn", 500))).toBe("TableFull");
    await tables.chain.advanceTime(601);
    await felt.call(2, "buyIn", 500);
    expect((await felt.state()).players[1]).toBe(tables.addressOf(2));
    await felt.withdraw(1, 800);
    expect(await felt.state()).toMatchObject({ stacks: [1000, 500], chips: 1500, sittingIn: [0, 1] });
  });
});

describe("blinds", () => {
  async function nextHand(felt: Felt, starter = 0) {
    const blinds = await felt.start(starter);
    const { button, turn } = await felt.state();
    await felt.foldAround();
    return `button ${button}, blinds ${blinds.map((blind) => blind.join(":")).join(" ")}, first ${turn}`;
  }

  it("move round with the button", async () => {
    const felt = await Felt.open(tables, [1000, 1000, 1000, 1000]);
    expect(await nextHand(felt)).toBe("button 3, blinds 0:50 1:100, first 2");
    expect(await nextHand(felt)).toBe("button 0, blinds 1:50 2:100, first 3");
    expect(await nextHand(felt)).toBe("button 1, blinds 2:50 3:100, first 0");
    expect(await nextHand(felt)).toBe("button 2, blinds 3:50 0:100, first 1");
  });

  it("heads-up, have the button post the small one and act first, but last after the flop", async () => {
    const felt = await Felt.open(tables, [1000, 1000]);
    expect(await nextHand(felt)).toBe("button 0, blinds 0:50 1:100, first 0");
    await felt.start();
    await felt.play("1 call, 0 check");
    await felt.turnUp("2c 3c 4c");
    expect(await felt.state()).toMatchObject({ button: 1, turn: 0 });
  });

  it("are not paid twice running when the table becomes heads-up", async () => {
    const felt = await Felt.open(tables, [1000, 1000, 1000]);
    await nextHand(felt);
    await felt.call(2, "sitOut");
    expect(await nextHand(felt)).toBe("button 1, blinds 1:50 0:100, first 1");
  });

  it("cannot be dodged by sitting out or by joining late", async () => {
    const felt = await Felt.open(tables, [1000, 1000, 1000, 1000], { seats: 5 });
    await nextHand(felt);
    await felt.call(2, "sitOut");
    expect(await nextHand(felt)).toBe("button 0, blinds 1:50 3:100, first 0");
    await felt.call(2, "sitIn");
    expect(await nextHand(felt)).toBe("button 2, blinds 3:50 0:100 2:100, first 1");
    await felt.call(4, "buyIn", 1000);
    expect(await nextHand(felt)).toBe("button 4, blinds 0:50 1:100 4:100, first 2");
  });

  it("leave the big blind the option to raise", async () => {
    const felt = await dealt([1000, 1000, 1000]);
    await felt.play("2 call, 0 call");
    expect(await felt.state()).toMatchObject({ phase: "betting", turn: 1, callTo: 0, raiseTo: [200, 1000] });
  });

  it("must be called in full even when the big blind is short", async () => {
    const felt = await dealt([1000, 30, 1000]);
    expect(await felt.state()).toMatchObject({ callTo: 100, raiseTo: [200, 1000] });
    await felt.play("2 call, 0 call");
    expect(pots(await felt.showDown(DRY_BOARD, ["Kc Kd", "Ac Ad", "Qc Qd"]))).toEqual([
      [90, [1]],
      [140, [0]],
    ]);
  });

  it("need no betting when they put a player all in", async () => {
    const felt = await dealt([1000, 40]);
    await felt.showDown(DRY_BOARD, ["Kc Kd", "Ac Ad"]);
    expect((await felt.state()).stacks).toEqual([960, 80]);
  });
});

describe("betting", () => {
  it("refuses a move that is out of turn or makes no sense", async () => {
    const felt = await dealt([1000, 1000, 1000]);
    expect(await felt.refusal(felt.play("0 call"))).toBe("NotYourTurn");
    expect(await felt.refusal(felt.play("3 call"))).toBe("NotSeated");
    expect(await felt.refusal(felt.play("2 check"))).toBe("CannotCheck");
    expect(await felt.refusal(felt.play("2 call 50"))).toBe("CallChanged");
    expect(await felt.refusal(felt.play("2 raise 1001"))).toBe("RaiseOutOfRange");
    expect(await felt.refusal(felt.play("2 call 100, 0 call, 1 call"))).toBe("NothingToCall");
  });

  it("wants a raise as large as the last one, and starts each street at the big blind", async () => {
    const felt = await dealt([5000, 5000, 5000]);
    expect(await felt.refusal(felt.play("2 raise 199"))).toBe("RaiseOutOfRange");
    await felt.play("2 raise 350");
    expect(await felt.refusal(felt.play("0 raise 599"))).toBe("RaiseOutOfRange");
    await felt.play("0 raise 600, 1 call, 2 call");
    await felt.turnUp("2c 3c 4c");
    expect(await felt.state()).toMatchObject({ turn: 0, callTo: 0, raiseTo: [100, 4400] });
  });

  it("is not reopened by a short all-in, for those who have acted", async () => {
    const felt = await dealt([5000, 5000, 5000, 400]);
    await felt.play("2 raise 300, 3 raise 400");
    expect(await felt.state()).toMatchObject({ turn: 0, raiseTo: [600, 5000] });
    await felt.play("0 call, 1 fold");
    expect(await felt.refusal(felt.play("2 raise 600"))).toBe("CannotRaise");
    await felt.play("2 call");
    expect(await felt.state()).toMatchObject({ phase: "awaitingBoard", committed: [400, 100, 400, 400] });
  });

  it("is reopened by short all-ins that add up to a full raise", async () => {
    const felt = await dealt([500, 5000, 5000, 400]);
    await felt.play("2 raise 300, 3 raise 400, 0 raise 500, 1 call");
    expect(await felt.state()).toMatchObject({ turn: 2, callTo: 500, raiseTo: [700, 5000] });
  });

  it("allows no raise when everyone else is all in", async () => {
    const felt = await dealt([500, 5000]);
    await felt.play("0 raise 500");
    expect(await felt.refusal(felt.play("1 raise 1000"))).toBe("CannotRaise");
  });
});

describe("pots", () => {
  it("give an uncalled bet back", async () => {
    const felt = await dealt([1000, 1000, 1000]);
    const events = await felt.play("2 raise 700, 0 fold, 1 fold");
    expect(events.find(({ name }) => name === "BetReturned")?.args.amount).toBe(600n);
    expect(pots(events)).toEqual([[250, [2]]]);
    expect(await felt.state()).toMatchObject({ phase: "idle", stacks: [950, 900, 1150] });
  });

  it("let each all-in win only what it matched, and sit out whoever is broke", async () => {
    const felt = await dealt([200, 500, 3000, 900, 1000]);
    await felt.play("2 raise 3000, 3 call, 4 call, 0 call, 1 call");
    expect(pots(await felt.showDown(DRY_BOARD, ["Ac Ad", "Kc Kd", "4c 5d", "Qc Qd", "6c 5h"]))).toEqual([
      [1000, [0]],
      [1200, [1]],
      [1200, [3]],
      [200, [4]],
    ]);
    expect((await felt.state()).stacks).toEqual([1000, 1200, 2000, 1200, 200]);

    const headsUp = await dealt([300, 1000]);
    await headsUp.play("0 raise 300, 1 call");
    await headsUp.showDown(DRY_BOARD, ["Kc Kd", "Ac Ad"]);
    expect(await headsUp.state()).toMatchObject({ stacks: [0, 1300], sittingIn: [1] });
    expect(await headsUp.refusal(headsUp.call(0, "sitIn"))).toBe("NotEnoughChips");
  });

  it("go by the kicker, but only among the best five cards", async () => {
    const winners = async (board: string, hands: string[]) => {
      const felt = await dealt([1000, 1000]);
      await felt.play("0 call, 1 check");
      return pots(await felt.showDown(board, hands));
    };
    expect(await winners("Ac 9d 7h 4s 2c", ["Ad Jc", "Ah Qc"])).toEqual([[200, [1]]]);
    expect(await winners("Ac Kd Qh 9s 2c", ["Ad 8c", "Ah 3c"])).toEqual([[200, [0, 1]]]);
  });

  it("give odd chips, one each, to the first winners to the left of the button", async () => {
    const felt = await Felt.open(tables, [1000, 1000, 1000, 1000], { bigBlind: 10 });
    await felt.start();
    await felt.foldAround();
    await felt.start();
    await felt.play("3 call, 0 call, 1 fold, 2 check");
    expect(pots(await felt.showDown("Ac Kc Qc Jc Tc", ["2d 3d", "4d 5d", "6d 7d"]))).toEqual([[35, [0, 2, 3]]]);
    expect((await felt.state()).stacks).toEqual([996, 1000, 1002, 1002]);
  });
});

describe("the clock", () => {
  it("allows a move in its last second, and enforcement only after it", async () => {
    const felt = await dealt([1000, 1000]);
    const { deadline } = await felt.state();
    const rewind = await tables.chain.snapshot();
    await tables.chain.setNextTimestamp(deadline);
    expect(await felt.refusal(felt.call(9, "enforceDeadline"))).toBe("DeadlineNotPassed");
    await rewind();
    await tables.chain.setNextTimestamp(deadline + 1);
    expect(await felt.refusal(felt.play("0 call"))).toBe("DeadlinePassed");
    await rewind();
    await tables.chain.setNextTimestamp(deadline);
    await felt.play("0 call");
    expect((await felt.state()).turn).toBe(1);
  });

  it("folds a late player who faces a bet, checks for one who does not, and sits both out", async () => {
    const felt = await dealt([1000, 1000, 1000]);
    await felt.runOutClock();
    await felt.play("0 call");
    await felt.runOutClock();
    expect(await felt.state()).toMatchObject({ phase: "awaitingBoard", live: [0, 1], sittingIn: [0] });
  });

  it("voids the hand when cards are late, returns even a folded player's bets, and closes the table", async () => {
    const felt = await dealt([1000, 2000, 3000]);
    await felt.play("2 raise 400, 0 call, 1 fold");
    await felt.withdraw(1, 1900);
    await felt.runOutClock();
    expect(await felt.state()).toMatchObject({ phase: "closed", stacks: [1000, 100, 3000] });
    expect(await felt.refusal(felt.turnUp("2c 3c 4c"))).toBe("WrongPhase");
    expect(await felt.refusal(felt.call(0, "startHand"))).toBe("WrongPhase");
    expect(await felt.refusal(felt.call(0, "buyIn", 1000))).toBe("TableClosed");
  });
});

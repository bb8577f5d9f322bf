import type { Contract } from "ethers";
import { beforeAll, describe, expect, it } from "vitest";
import { ScriptedTables } from "../../../scripts/replay/scripted-tables.js";
import { startChain } from "../../support/chain.js";
import { Felt } from "./felt.js";
import { oddToken, playSessions } from "./random-play.js";

let tables: ScriptedTables;
beforeAll(async () => {
  tables = await ScriptedTables.deploy(await startChain());
});

it("conserves chips, and lets everyone leave with theirs whoever stalls", async () => {
  const seen = await playSessions(tables, tables.token as Contract, 6);
  expect([...seen.keys()]).toEqual(expect.arrayContaining(["HandEnded", "TimedOut"]));
});

describe("an odd token", () => {
  const heldOf = async (token: Contract) => Number(await token.balanceOf!(tables.contract.target));

  /** Two tables of one token, with 10,000 bought in at each. */
  async function twoTables(quirks = {}) {
    const token = await oddToken(tables, quirks);
    const open = async () => {
      const felt = new Felt(tables, (await tables.play(0, "createTable", 1, 3, 100, token.target))[0]!.args.tableId);
      await felt.call(0, "buyIn", 10_000);
      return felt;
    };
    return { token, felt: await open(), other: await open() };
  }

  it("with 6 decimals, a fee and no return value keeps the books right through random play", async () => {
    await playSessions(tables, await oddToken(tables, { feePercent: 3, returnsNothing: true }), 2);
  });

  it("with a fee is credited as it arrives", async () => {
    const { token, felt } = await twoTables({ feePercent: 3 });
    expect((await felt.state()).chips).toBe(9700);
    await felt.withdraw(0, 9700);
    expect(await heldOf(token)).toBe(9700);
  });

  it("that charges the sender on top charges the player who withdraws", async () => {
    const { token, felt } = await twoTables({ surchargePercent: 10 });
    expect(await felt.refusal(felt.withdraw(0, 10_000))).toBe("NotEnoughChips");
    await felt.withdraw(0, 9091);
    expect([(await felt.state()).chips, await heldOf(token)]).toEqual([0, 10_000]);
  });

  it("that returns false moves no chips", async () => {
    const { token, felt } = await twoTables();
    await token.setQuirks!([0, 0, false, true]);
    expect(await felt.refusal(felt.call(1, "buyIn", 500))).toBe("SafeERC20FailedOperation");
    expect(await felt.refusal(felt.withdraw(0, 500))).toBe("SafeERC20FailedOperation");
  });

  it.each([
    ["buyIn", "buyIn"],
    ["buyIn", "withdrawChips"],
    ["withdrawChips", "buyIn"],
    ["withdrawChips", "withdrawChips"],
  ])("cannot re-enter from %s into another table's %s", async (outer, inner) => {
    const { token, felt, other } = await twoTables();
    const abi = tables.contract.interface;
    const encode = (method: string) =>
      abi.encodeFunctionData(method as any, (method === "buyIn" ? [other.id, 500] : [500, other.id]) as any);
    await token.mint!(token.target, 1000);
    await token.act!(tables.contract.target, encode("buyIn"));
    await token.setHook!(tables.contract.target, encode(inner));
    await (outer === "buyIn" ? felt.call(0, "buyIn", 700) : felt.withdraw(0, 700));

    expect(abi.parseError(await token.hookResult!())?.name).toBe("ReentrancyGuardReentrantCall");
    const chips = outer === "buyIn" ? 10_700 : 9300;
    expect([(await felt.state()).chips, (await other.state()).chips]).toEqual([chips, 10_500]);
    expect(await heldOf(token)).toBe(chips + 10_500);
  });

  it("cannot add to a stack by starting a hand in the middle of the transfer", async () => {
    const { token, felt } = await twoTables();
    const abi = tables.contract.interface;
    await token.mint!(token.target, 1000);
    await token.act!(tables.contract.target, abi.encodeFunctionData("buyIn", [felt.id, 1000]));
    await token.setHook!(tables.contract.target, abi.encodeFunctionData("startHand", [felt.id]));
    expect(await felt.refusal(felt.call(0, "buyIn", 700))).toBe("StillInHand");
  });
});

import { parseEther } from "ethers";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { SkateSwagClient, TricksClient } from "../../../games/house/index.js";
import { optionsFor } from "../../games/house/rigged-house.js";
import { startChain, type TestChain } from "../../support/chain.js";
import { recordOf } from "../../support/deployment.js";

const MINUTE = 60;

let chain: TestChain;
let reset: () => Promise<void>;
let tricks: TricksClient[];
let skaters: SkateSwagClient[];

beforeAll(async () => {
  chain = await startChain();
  const deployment = await recordOf({
    Tricks: await chain.deploy("Tricks"),
    SkateSwag: await chain.deploy("SkateSwag", chain.accounts[0]),
  });
  const options = chain.accounts.slice(0, 3).map((signer) => optionsFor(deployment, signer));
  tricks = options.map((each) => new TricksClient(each));
  skaters = options.map((each) => new SkateSwagClient(each));
  reset = await chain.snapshot();
});
beforeEach(() => reset());

describe("a trick", () => {
  it("is set by anyone and read by anyone, with who set it", async () => {
    const [reader, alice, bob] = tricks;
    expect(await reader!.trick()).toBeUndefined();
    await alice!.setTrick("Frontside Double Cork 1080");
    await bob!.setTrick("  Ollie 🛹 ");
    expect(await reader!.trick()).toEqual({ text: "Ollie 🛹", setBy: bob!.player });
  });

  it("has 1 to 140 bytes, in the client and on chain", async () => {
    const alice = tricks[1]!;
    await alice.setTrick("é".repeat(70));
    await expect(alice.setTrick("é".repeat(71))).rejects.toThrow("at most 140 bytes, and that has 142");
    await expect(alice.setTrick(" ")).rejects.toThrow("cannot be empty");
    expect(await chain.revertOf(alice.contract.setTrick("x".repeat(141)))).toMatchObject({ name: "TrickTooLong" });
    expect(await chain.revertOf(alice.contract.setTrick(""))).toMatchObject({ name: "EmptyTrick" });
  });

  it("that is not UTF-8 can still be read", async () => {
    const alice = tricks[1]!;
    const request = await alice.contract.setTrick.populateTransaction("ab");
    await alice.send({ ...request, data: request.data.replace(/6162(0+)$/, "61ff$1") });
    expect((await alice.trick())?.text).toBe("a\uFFFD");
  });
});

describe("a skater", () => {
  /** Practice is refused until `time`, and then allowed. */
  async function practiceFirstAt(time: number) {
    const { practice } = skaters[1]!.contract;
    await chain.setNextTimestamp(time - 1);
    expect(await chain.revertOf(practice({ gasLimit: 100_000 }))).toMatchObject({ name: "StillResting" });
    await chain.setNextTimestamp(time);
    await practice();
  }

  it("gains 2 levels a practice and rests for 20 minutes, apart from all others", async () => {
    const [, alice, bob] = skaters;
    await alice!.practice();
    const start = await chain.now();
    expect(await alice!.skater()).toMatchObject({ level: 2, restLeft: 20 * MINUTE });
    expect(await bob!.skater()).toMatchObject({ level: 0, restLeft: 0 });
    await expect(alice!.practice()).rejects.toThrow("Your skater rests until");
    await practiceFirstAt(start + 20 * MINUTE);
    expect((await bob!.skater(alice!.player)).level).toBe(4);
  });

  it("rests half as long while a beer lasts, which is 20 minutes", async () => {
    const alice = skaters[1]!;
    await alice.buyBeer();
    expect((await alice.skater()).beerLeft).toBe(20 * MINUTE);
    await alice.practice();
    const start = await chain.now();
    await practiceFirstAt(start + 10 * MINUTE);
    await practiceFirstAt(start + 30 * MINUTE);
    expect((await alice.skater()).level).toBe(6);
  });

  it("pays exactly 0.001 ETH a beer, which only the owner collects", async () => {
    const [owner, alice] = skaters;
    for (const value of [0n, parseEther("0.001") + 1n]) {
      expect(await chain.revertOf(alice!.contract.buyBeer({ value }))).toMatchObject({ name: "WrongBeerPrice" });
    }
    await alice!.buyBeer();
    await alice!.buyBeer();
    expect((await alice!.skater()).beerLeft).toBeGreaterThan(30 * MINUTE);
    await expect(alice!.collectBeerMoney()).rejects.toThrow("Only the owner may do that.");
    expect(await owner!.collectBeerMoney()).toBe(parseEther("0.002"));
    expect(await chain.provider.getBalance(owner!.deployed.address)).toBe(0n);
  });
});

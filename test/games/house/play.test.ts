// The five terminal screens, played by a script against a house whose answers the test chooses.
import { PassThrough } from "node:stream";
import { type Contract, toQuantity } from "ethers";
import { beforeAll, beforeEach, describe, expect, it } from "vitest";
import { pause } from "../../../games/common/chain.js";
import { Terminal } from "../../../games/common/node/terminal.js";
import { isDue } from "../../../games/house/index.js";
import { house } from "../../../games/house/node/game.js";
import { parseChips } from "../../../games/house/node/play-roulette.js";
import { recordOf } from "../../support/deployment.js";
import {
  chip,
  dealing,
  eth,
  flipping,
  landingOn,
  optionsFor,
  type RiggedHouse,
  startRiggedHouse,
} from "./rigged-house.js";

let rig: RiggedHouse;
let options: ReturnType<typeof optionsFor>;
let reset: () => Promise<void>;

beforeAll(async () => {
  rig = await startRiggedHouse();
  const Tricks = await rig.chain.deploy<Contract>("Tricks");
  const SkateSwag = await rig.chain.deploy<Contract>("SkateSwag", rig.chain.accounts[0]);
  options = optionsFor(await recordOf({ House: rig.house, Tricks, SkateSwag }), rig.chain.accounts[2]!);
  reset = await rig.chain.snapshot();
});
beforeEach(() => reset());

/** Alice types `lines`, and the house gives `answers` in turn. Returns the screen, which ends with any error. */
async function play(name: string, lines: string[], answers: bigint[] = [], flags = {}, onText = (_: string) => {}) {
  const output = new PassThrough();
  let screen = "";
  output.on("data", (data) => {
    screen += data;
    onText(String(data));
  });
  const terminal = new Terminal(new PassThrough().end(lines.map((line) => `${line}\n`).join("")), output);
  let playing = true;
  const keep = async () => {
    for (; playing; await pause(20)) {
      for (const wager of await rig.bob.doubler.openWagers()) {
        if (wager.status === "awaiting-answer") await rig.answer(wager.id, answers.shift()!);
        else if (isDue(wager)) await rig.bob.doubler.claim(wager.id);
      }
    }
  };
  const game = house.plays
    .find((command) => command.name === name)!
    .run({ ...options, terminal, flags })
    .catch((error) => terminal.say(`error: ${error.message}`))
    .finally(() => {
      playing = false;
    });
  await Promise.all([game, keep()]);
  terminal.close();
  expect(answers).toEqual([]);
  return screen;
}

describe("the doubler", () => {
  it("repeats the last stake on Enter, sums up and cashes out", async () => {
    const screen = await play("doubler", ["lots", "1", "", "0.5", "q"], [true, true, false].map(flipping));
    expect(screen).toContain("Give an amount of ETH");
    expect(screen).toContain("After 3 games you are 1.5 ETH up, before gas.\nCashed out 4 ETH.");
    expect(await rig.alice.credit()).toBe(0n);
  });

  it("goes on after a stake that the player cannot afford", async () => {
    await rig.chain.provider.send("hardhat_setBalance", [rig.alice.address, toQuantity(eth(0.5))]);
    expect(await play("doubler", ["1", "0.1", "q"], [flipping(false)])).toMatch(/too little ETH.*You lose 0.1 ETH/s);
  });

  it("asks for no stake when the bankroll can cover none", async () => {
    await rig.house.setBankrollCap(0);
    await rig.house.takeSurplus();
    expect(await play("doubler", [])).toMatch(/cannot cover a bet just now.\n$/);
  });

  it("says what it owes a player who breaks off, and pays it next time", async () => {
    expect(await play("doubler", ["1"], [flipping(true)])).toMatch(/owes you 2 ETH.*error: You left/s);
    expect(await play("doubler", ["q"])).toMatch(/owes you 2 ETH.*Cashed out 2 ETH/s);
  });
});

describe("roulette", () => {
  it("takes several bets at once, shows what each returned, and repeats them", async () => {
    const screen = await play("roulette", ["1 on red; 0.1 on 17", "", "", "", "q"], [landingOn(17), landingOn(0)]);
    expect(screen).toContain("17 black.\n  1 ETH on red loses\n  0.1 ETH on 17 returns 3.6 ETH\nYou win 2.5 ETH.");
    expect(screen).toMatch(/Round 2: the ball lands on 0 green.*1.4 ETH up.*Cashed out 3.6 ETH/s);
  });

  it("spins the bets that an earlier run left, in place of --bet, and says so", async () => {
    expect(await play("roulette", ["1 on odd", "q"])).toContain("Your bets stay on the table");
    const screen = await play("roulette", [], [landingOn(3)], { bet: "2 on even" });
    expect(screen).toMatch(/You win 1 ETH.*no new bet was made/s);
    expect((await rig.alice.roulette.table()).bets).toEqual([]);
  });

  it("reads bets as people type them, and refuses what could mean two things", async () => {
    const terms = await rig.alice.roulette.terms();
    const typed = " 1 Red, .5 ETH on 2nd 12 and 2 eth 3rd column; 0.1 ON 0;";
    expect(parseChips(typed, terms)).toEqual([chip(1, "red"), chip(0.5, "dozen 2"), chip(2, "column 3"), chip(0.1, 0)]);
    for (const text of ["1 17", "", "red"]) expect(() => parseChips(text, terms)).toThrow("Write a bet as");
    expect(() => parseChips("1,5 on red", terms)).toThrow("without commas");
    expect(() => parseChips("1 on 37", terms)).toThrow("Bet on a number from 0 to 36");
  });
});

describe("blackjack", () => {
  it("explains the split before it is chosen, and shows both hands", async () => {
    const answers = ["9 9 8", "T", "3", "T"].map(dealing);
    const screen = await play("blackjack", ["p", "q", "stand", "?", "S"], answers, { stake: "1" });
    expect(screen).toMatch(/A split plays as one.*s\(p\)lit for 1 ETH.*\(19\) {2}<- in play.*Finish the hand first/s);
    expect(screen).toMatch(/Get nearer to 21.*You beat the dealer.\nYou win 2 ETH.*Cashed out 4 ETH/s);
  });

  it("picks up a hand that was left, and accounts for insurance", async () => {
    expect(await play("blackjack", ["i"], [dealing("T 9 A")], { stake: "1" })).toContain("error: You left");
    const screen = await play("blackjack", ["s"], [dealing("T")], { stake: "1" });
    expect(screen).toMatch(/Picking up.*Your insurance pays 2:1.\nYou break even.*no new bet was made/s);
  });
});

it("a trick is set, is shown as plain text, and is not replaced by q", async () => {
  expect(await play("tricks", [], [], { set: "Ollie\x1b[2J" })).toContain("Ollie\uFFFD[2J\nSet by you.");
  await play("tricks", ["q"]);
  expect(await play("tricks", ["Kickflip"])).toMatch(/to do: Ollie.*to do: Kickflip/s);
});

it("a skater practices, drinks, and waits out the rest", async () => {
  const passTime = (text: string) => void (text.includes("Resting") && rig.chain.advanceTime(600));
  const screen = await play("skate", ["1", "beer", "practice", "q"], [], {}, passTime);
  expect(screen).toMatch(/level 2 and has 20:00 of rest.*Cheers.*Resting.*level 4/s);
  expect(await play("skate", [], [], { practice: true })).toContain("error: Your skater rests until");
});

import { parseEther } from "ethers";
import { expect } from "vitest";
import { test } from "./fixtures.js";
import { PATIENCE_MS, type Visitor } from "./visitor.js";

const RESULT = /^You (win|lose|break even)/;

const cardsIn = (place: ReturnType<Visitor["panel"]>) =>
  place.getByRole("img", { name: / of / }).evaluateAll((cards) => cards.map((card) => card.ariaLabel));

/** Unused gas is credited too, so a payout is only a floor. */
async function expectCredit(player: Visitor, atLeast: string) {
  const credit = async () =>
    parseEther((await player.panel("Your credit").locator(".amount").innerText()).slice(0, -4));
  await expect.poll(credit, { timeout: PATIENCE_MS }).toBeGreaterThanOrEqual(parseEther(atLeast));
}

test("two browsers play a poker hand to its showdown, and each sees only its own cards", async ({ visit }) => {
  const [ann, bob] = [await visit(), await visit()];
  await ann.open("/poker");
  await ann.click("Open table");
  await ann.click("Buy in");
  await ann.headline(/Waiting for another player/);
  await bob.page.goto(ann.page.url());
  await bob.click("Buy in");
  await ann.click("Deal a hand");

  const seats = (player: Visitor) => player.page.getByRole("list", { name: "Seats" });
  const ownCards = async (player: Visitor) => {
    await seats(player).getByRole("img", { name: / of / }).nth(1).waitFor();
    return cardsIn(seats(player));
  };
  const dealt = [...(await ownCards(ann)), ...(await ownCards(bob))];
  expect(dealt).toHaveLength(4);
  await bob.page.reload();
  expect(await ownCards(bob)).toEqual(dealt.slice(2));

  // Heads-up, the button acts first before the flop, and last after it.
  const annHasButton = (await seats(ann).locator("[data-own=true]").getByLabel("has the button").count()) === 1;
  const [button, other] = annHasButton ? [ann, bob] : [bob, ann];
  await button.sees(/Your clock: \d+:\d\d left/);
  await button.page.getByLabel("Your whole bet on this street").fill("10");
  await button.click("Raise to");
  await other.click(/^Call 8 /);
  for (const boardCards of [3, 4, 5]) {
    for (const player of [other, button]) {
      await player
        .panel("Board")
        .getByRole("img")
        .nth(boardCards - 1)
        .waitFor();
      await player.sees(/^Pot 20 /);
      await player.click("Check");
    }
  }

  for (const player of [ann, bob]) {
    expect((await player.headline(/You take a pot|Hand 1 is over/)).detail).toMatch(/the pot of 20 /);
    expect(await cardsIn(seats(player))).toEqual(dealt);
  }
  expect(new Set([...dealt, ...(await cardsIn(ann.panel("Board")))]).size).toBe(9);
  await ann.click("Cash out");
  await ann.isTold(/You left with (190|200|210) /);
});

test("a newcomer is dealt in against bots in three clicks, folds, and proves one card", async ({ visit }) => {
  const ann = await visit();
  await ann.open("/");
  await ann.page.getByRole("link", { name: /Texas hold’em No limit/ }).click();
  await ann.click(/^Buy in for 200/);
  await ann.click("Deal a hand");
  // Both bots may fold first.
  const { headline } = await ann.headline(/Your turn|You take a pot/);
  if (headline === "Your turn") await ann.click("Fold");
  await ann
    .button(/^Show only/)
    .first()
    .click();
  await ann.sees(/Seat 3 shows .* from hand 1/);
  await ann.sees(/^Proved in \d+ ms in this browser$/);
});

test("roulette pays the colour that comes up", async ({ visit }) => {
  const ann = await visit();
  await ann.open("/roulette");
  await ann.sees("Smallest bet");
  for (const spot of ["red", "red", "red", "black"]) await ann.click(new RegExp(`^${spot}(,|$)`));
  await ann.click("Bet 0.04 ETH and spin");
  const { headline, detail } = await ann.headline(RESULT);
  const [, number, color] = /landed on (\d+), (\w+)/.exec(detail)!;
  const [result, payout] = { red: ["win 0.02", "0.06"], black: ["lose 0.02", "0.02"], green: ["lose 0.04", "0"] }[
    color!
  ]!;
  expect(headline).toBe(`You ${result} ETH`);
  await ann.page.getByRole("img", { name: `The wheel, with the ball on ${number}` }).waitFor();
  await expectCredit(ann, payout!);
});

test("a blackjack hand survives a reload, and is played out", async ({ visit }) => {
  let ann: Visitor;
  let headline: string;
  const total = async (name: string) => Number(/\d+$/.exec(await ann.panel(name).locator("p").innerText())![0]);
  // A natural leaves the player nothing to play.
  do {
    ann = await visit();
    await ann.open("/blackjack");
    await ann.click("Deal");
    ({ headline } = await ann.headline(/^(Your move|You (win|lose|break even))/));
  } while (headline !== "Your move" || (await total("You")) === 21);
  const dealt = await cardsIn(ann.panel("You"));
  expect(dealt).toHaveLength(2);
  await ann.leave();
  await ann.open("/blackjack");
  await ann.headline(/Your move/);
  expect(await cardsIn(ann.panel("You"))).toEqual(dealt);

  await ann.click("stand");
  ({ headline } = await ann.headline(RESULT));
  const [own, dealer] = [await total("You"), await total("Dealer")];
  expect(dealer).toBeGreaterThanOrEqual(17);
  const result = dealer > 21 || own > dealer ? "win 0.01 ETH" : own === dealer ? "break even" : "lose 0.01 ETH";
  expect(headline).toBe(`You ${result}`);
});

test("the doubler explains a bad stake, and doubles or takes a good one", async ({ visit }) => {
  const ann = await visit();
  await ann.open("/doubler");
  await ann.page.getByLabel("Stake").fill("0,05");
  await ann.sees("Write the amount without commas");
  await ann.page.getByLabel("Stake").fill("0.05");
  await ann.click("Flip");
  const { headline } = await ann.headline(RESULT);
  expect(headline).toMatch(/^You (win|lose) 0.05 ETH$/);
  const won = headline.includes("win");
  expect(await ann.page.locator(".coin").innerText()).toBe(won ? "×2" : "0");
  await expectCredit(ann, won ? "0.1" : "0");

  // Another account is not told that it has won or lost this flip.
  await ann.chooseAccount("New test account");
  await ann.headline(/Double or nothing/);
});

test("a trick is shown as text, whatever it holds", async ({ visit }) => {
  const trick = `</bdi><script>alert("ollie")</script><img src=x onerror=alert(1)> &amp; 🛹`;
  const ann = await visit();
  await ann.open("/tricks");
  await ann.page.getByLabel("The next trick").fill(trick);
  await ann.click("Set trick");
  await ann.sees("Set by you");
  expect(await ann.page.locator(".trick bdi").textContent()).toBe(trick);
  expect(await ann.page.locator("main :is(img, script)").count()).toBe(0);
});

test("the skater practises, and a beer halves the rest", async ({ visit }) => {
  const ann = await visit();
  await ann.open("/skate");
  await ann.click("Practice");
  await ann.headline(/Level 2/);
  expect(await ann.button("Practice").isDisabled()).toBe(true);
  await ann.sees(/^(20|1[1-9]):\d\d left$/);
  await ann.click("Buy a beer for 0.001 ETH");
  await ann.sees(/^(10|\d):\d\d left$/);
});

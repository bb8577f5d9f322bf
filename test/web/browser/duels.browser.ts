import { expect } from "vitest";
import { calls, test } from "./fixtures.js";
import { PATIENCE_MS, type Visitor } from "./visitor.js";

const HOSTILE_NAME = "<img src=x onerror=alert(1)>";

test("a newcomer is playing a bot in three clicks, and can play it again", async ({ visit }) => {
  const ann = await visit();
  await ann.open("/");
  await ann.page.getByRole("link", { name: /Rock-paper-scissors Commit/ }).click();
  await ann.pick("rock");
  await ann.click("Play a bot");
  await ann.headline(/^(You win|You lose|A draw)/);
  await ann.sees(/^Proved in \d+ ms in this browser$/);
  expect(ann.page.workers()).not.toEqual([]);

  const first = ann.page.url();
  await ann.pick("paper");
  await ann.click("Play again");
  await ann.page.waitForURL((url) => url.href !== first);
  await ann.sees(/^Paper$/, ann.panel("You"));
  await ann.headline(/^(You win|You lose|A draw)/);
});

test("two browsers finish rock-paper-scissors, one reloading between commit and reveal", async ({ visit }) => {
  const [ann, bob] = [await visit({ permissions: ["clipboard-read", "clipboard-write"] }), await visit()];
  await ann.open("/rps");
  await ann.page.getByLabel("Username", { exact: true }).fill(HOSTILE_NAME);
  await ann.click("Save");
  await ann.isTold(/Your username is saved/);
  await ann.pick("paper");
  await ann.page.getByLabel("Bet").fill("0.25");
  const invitation = await ann.offerGame();
  await ann.click("Copy invitation link");
  const clipboard = () => ann.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard, { timeout: PATIENCE_MS }).toBe(invitation);

  await ann.page.reload();
  await ann.sees("Paper, sealed", ann.panel("You"));
  expect(await ann.requestsWithSecrets()).toEqual([]);
  // She is away when her reveal falls due, so only a fresh page can make it.
  await ann.leave();

  await bob.page.goto(invitation);
  await bob.sees(/^Sealed$/, bob.panel("Player 1"));
  await bob.sees(HOSTILE_NAME, bob.panel("Player 1"));
  await bob.pick("rock");
  await bob.click("Join for 0.25 ETH");
  await bob.headline(/Waiting for your opponent to reveal/);
  await bob.sees(/To reveal: \d+:\d\d left/);

  await ann.page.goto(invitation);
  expect(await ann.headline(/You win/)).toEqual({ headline: "You win 0.25 ETH", detail: "Paper beats rock." });
  await bob.headline(/You lose 0.25 ETH/);

  // The search for secrets does find those that were meant to go out, and his went only after he had committed.
  expect(await ann.requestsWithSecrets()).not.toEqual([]);
  const [firstWithSecret] = await bob.requestsWithSecrets();
  const joined = bob.requests.findLastIndex(calls("join"));
  expect(joined).toBeGreaterThan(0);
  expect(bob.requests.indexOf(firstWithSecret!)).toBeGreaterThan(joined);

  await ann.sees("0.5 ETH", ann.panel("Your credit"));
  await ann.click("Withdraw");
  await ann.sees(/^0 ETH$/, ann.panel("Your credit"));

  await bob.open("/rps");
  await bob.page.getByRole("searchbox").fill("ONERROR");
  await bob.click("Search");
  await bob.sees(HOSTILE_NAME, bob.panel("Search"));
  await bob.sees("+0.25 ETH", bob.panel("Search"));
  expect(await bob.page.locator("main img").count()).toBe(0);
});

test("two browsers finish a wolf match, each reloading while its wolf is hidden", async ({ visit }) => {
  const [ann, bob] = [await visit(), await visit()];
  await ann.open("/wolf");
  await ann.page.getByLabel("Rows").selectOption("3");
  await ann.page.getByLabel("Columns").selectOption("3");
  await ann.page.getByLabel("Stake").fill("0.1");
  await ann.pick(/^Sheep 5,/);
  await bob.page.goto(await ann.offerGame());
  await bob.pick(/^Sheep 2,/);
  await bob.click("Join for 0.1 ETH");

  const kill = async (wolf: Visitor) => {
    await wolf.headline(/Choose your victim/);
    await wolf.pick(/^Sheep/);
    await wolf.click(/^Kill sheep/);
  };
  const shoot = async (shepherd: Visitor, sheep: number) => {
    await shepherd.headline(/Shoot a sheep/);
    expect(await shepherd.page.getByLabel(/the wolf, /).count()).toBe(0);
    await shepherd.pick(new RegExp(`^Sheep ${sheep}, suspect`));
    await shepherd.click(`Shoot sheep ${sheep}`);
  };

  await kill(bob);
  await ann.click("Pass");
  await bob.sees("The shepherd passed.");
  await bob.page.reload();
  await bob.page.getByLabel(/^Sheep 2, the wolf/).waitFor();
  await kill(bob);
  await ann.page.reload();
  await shoot(ann, 2);
  await kill(ann);
  await shoot(bob, 5);

  expect(await bob.headline(/You win/)).toEqual({
    headline: "You win 0.1 ETH",
    detail: "The better shepherd saved 7 sheep, against 6.",
  });
  await ann.headline(/You lose 0.1 ETH/);
  await ann.sees("The shepherd shot 2, the wolf.", ann.panel("Rounds of game 1"));
  await bob.sees("0.2 ETH", bob.panel("Your credit"));
  expect((await bob.secrets()).map(({ secret }) => secret.wolf)).toContain("2");
});

test("a game can be cancelled, matched by its stake, and claimed from a player who left", async ({ visit, site }) => {
  const [ann, bob] = [await visit(), await visit()];
  await ann.open("/rps");
  await ann.click("Find a match");
  await ann.isTold(/Choose rock, paper or scissors first/);
  await ann.pick("rock");
  await ann.offerGame();
  await ann.click("Cancel the game");
  expect((await ann.headline(/Cancelled/)).detail).toBe("Your stake went back to your credit.");

  for (const player of [bob, ann]) {
    await player.open("/rps");
    await player.pick("scissors");
    await player.click("Find a match");
    await player.headline(/Waiting for (an opponent|your opponent to reveal)/);
    if (player === bob) await bob.leave();
  }
  await site.passTime(601);
  await ann.click("Claim the timeout");
  expect((await ann.headline(/You win 0.01 ETH/)).detail).toBe("The loser did not reveal in time.");
  await bob.page.goto(ann.page.url());
  await bob.headline(/You lose 0.01 ETH/);
  expect(await bob.requestsWithSecrets()).toEqual([]);
});

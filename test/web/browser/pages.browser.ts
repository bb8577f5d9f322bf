import axe from "axe-core";
import { expect } from "vitest";
import { test } from "./fixtures.js";
import type { Visitor } from "./visitor.js";

/** Each page, with something that it shows once it has loaded. */
const PAGES = {
  "/": "Keep your secret",
  "/rps": "Your record",
  "/wolf": "Waiting for a player",
  "/poker": "Sit down and play",
  "/poker/1": "Take a seat",
  "/roulette": "Place your bets",
  "/blackjack": "Smallest bet",
  "/doubler": "Smallest bet",
  "/tricks": "The trick to be done",
  "/skate": "Level 0",
  "/settings": "This browser holds",
  "/nowhere": "No such page",
};

test.for([
  { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", viewport: { width: 320, height: 640 } },
] as const)("every page fits $viewport.width px, and passes axe in $colorScheme mode", async (options, { visit }) => {
  const ann = await visit(options);
  await ann.open("/");
  await ann.page.evaluate(axe.source);
  for (const [path, text] of Object.entries(PAGES)) {
    await ann.open(path);
    await ann.sees(text);
    expect.soft(await ann.page.evaluate("document.documentElement.scrollWidth"), path).toBe(options.viewport.width);
    const { violations } = await ann.page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ["violations"] })`);
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(faults, path).toEqual([]);
  }
});

test("the mode follows the system's until it is switched, and is then remembered", async ({ visit }) => {
  const ann = await visit({ colorScheme: "dark" });
  await ann.open("/");
  await ann.click("Switch to light mode");
  await ann.page.reload();
  await ann.button("Switch to dark mode").waitFor();
  expect(await ann.page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("light");
});

async function tabTo({ page }: Visitor, target: ReturnType<Visitor["button"]>) {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("the keyboard alone plays rock-paper-scissors and shoots a sheep", async ({ visit }) => {
  const ann = await visit();
  const { keyboard } = ann.page;
  const activate = async (target: ReturnType<Visitor["button"]>) => {
    await tabTo(ann, target);
    await keyboard.press("Enter");
  };
  await ann.open("/");
  await activate(ann.page.getByRole("link", { name: "Rock-paper-scissors", exact: true }));
  await tabTo(ann, ann.page.getByRole("radio", { name: "rock" }));
  await keyboard.press("ArrowRight");
  await activate(ann.button("Play a bot"));
  await ann.headline(/^(You win|You lose|A draw)/);
  await ann.sees(/^Paper$/, ann.panel("You"));

  await activate(ann.page.getByRole("link", { name: "Hunting the Wolf" }));
  await activate(ann.button("Play a bot"));
  await ann.headline(/Shoot a sheep/);
  await tabTo(ann, ann.page.getByRole("radio").first());
  await keyboard.press("Space");
  await activate(ann.button(/^Shoot sheep/));
  await ann.sees(/The shepherd shot \d+, /);
});

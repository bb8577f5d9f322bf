import type { Browser, BrowserContextOptions } from "playwright-core";
import { test as base, expect } from "vitest";
import { RockPaperScissors__factory } from "../../../generated/contracts/index.js";
import { launchChromium } from "../../../scripts/chromium.js";
import { type Site, startSite } from "./site.js";
import { Visitor } from "./visitor.js";

interface Fixtures {
  site: Site;
  browser: Browser;
  /** Brings a new visitor. Whatever the test does with it, `expectGoodConduct` must hold at the end. */
  visit(options?: BrowserContextOptions): Promise<Visitor>;
}

const rps = RockPaperScissors__factory.createInterface();

export const calls = (method: "join" | "reveal") => (request: { text: string }) =>
  request.text.includes(rps.getFunction(method).selector.slice(2));

export const test = base.extend<Fixtures>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await startSite();
      await use(site);
      await site.stop();
    },
    { scope: "file" },
  ],
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: likewise
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],
  async visit({ site, browser, task }, use) {
    const visitors: Visitor[] = [];
    await use(async (options) => {
      visitors.push(await Visitor.arrive(browser, site, options));
      return visitors.at(-1)!;
    });
    try {
      for (const visitor of visitors) {
        if (task.result?.state === "fail") console.log(await visitor.page.locator("body").ariaSnapshot());
        await expectGoodConduct(visitor);
      }
    } finally {
      await Promise.all(visitors.map(({ page }) => page.context().close()));
    }
  },
});

async function expectGoodConduct(visitor: Visitor) {
  const { site, requests, complaints } = visitor;
  expect(complaints, "console errors").toEqual([]);

  const isOurs = ({ url, text }: { url: string; text: string }) =>
    new URL(url).origin === site.url || (new URL(url).origin === site.rpcUrl && text.includes('"jsonrpc"'));
  expect(
    requests.filter((request) => !isOurs(request)),
    "requests to anyone but the site and its chain",
  ).toEqual([]);

  const leaks = (await visitor.requestsWithSecrets()).filter(
    (request) => !calls("reveal")(request) && request.url !== visitor.trustedUrl,
  );
  expect(leaks, "secrets sent other than in a reveal").toEqual([]);
}

import { toBeArray } from "ethers";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { SecretRecord } from "../../../games/common/secret-store.js";
import type { Site } from "./site.js";

/** It only catches hangs: a busy machine must not fail a test. */
export const PATIENCE_MS = 90_000;
/** Tall enough that toasts lie over no button. */
const VIEWPORT = { width: 1280, height: 1000 };
/** The fields of a secret that cannot be guessed. Without them a commitment says nothing. */
const UNGUESSABLE = ["salt", "chainSeed", "key"];
const RECORD_TOASTS = `
  window.toasts = new Set();
  new MutationObserver(() => {
    for (const toast of document.getElementsByClassName("mantine-Notification-description")) toasts.add(toast.textContent);
  }).observe(document, { childList: true, subtree: true });`;

/** One person with a browser of their own, and a record of all that it sent and complained of. */
export class Visitor {
  readonly requests: { url: string; text: string }[] = [];
  readonly complaints: string[] = [];
  /** The prover service that this visitor has chosen to show secrets to. */
  trustedUrl: string | undefined;

  private constructor(
    readonly page: Page,
    readonly site: Site,
  ) {}

  static async arrive(browser: Browser, site: Site, options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", viewport: VIEWPORT, ...options });
    await context.addInitScript(RECORD_TOASTS);
    context.setDefaultTimeout(PATIENCE_MS);
    const visitor = new Visitor(await context.newPage(), site);
    context.on("request", (request) => {
      const text = [request.url(), JSON.stringify(request.headers()), request.postData()].join("\n");
      visitor.requests.push({ url: request.url(), text });
    });
    context.on("console", (message) => message.type() === "error" && visitor.complaints.push(message.text()));
    context.on("weberror", (error) => visitor.complaints.push(String(error.error().stack)));
    visitor.page.on("websocket", (socket) => visitor.complaints.push(`An unwatched socket to ${socket.url()}`));
    return visitor;
  }

  async open(path: string) {
    await this.page.goto(`${this.site.url}/#${path}`);
  }

  async leave() {
    await this.page.goto("about:blank");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  panel(name: string | RegExp) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async click(name: string | RegExp) {
    await this.button(name).click();
  }

  async pick(name: string | RegExp) {
    await this.page.getByRole("radio", { name }).first().check();
  }

  /** Waits for text to be on show, and fails if it never is. */
  async sees(text: string | RegExp, within: Page | Locator = this.page) {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until a toast has said this, even one that has gone again. */
  async isTold(pattern: RegExp) {
    await expect
      .poll(() => this.page.evaluate("[...toasts]"), { timeout: PATIENCE_MS })
      .toContainEqual(expect.stringMatching(pattern));
  }

  /** Waits for the stage's headline to match, and returns it with the line below. */
  async headline(pattern: RegExp) {
    for (;;) {
      await this.page.locator(".headline p:first-child", { hasText: pattern }).waitFor();
      const [headline = "", detail = ""] = await this.page.locator(".headline p").allTextContents();
      if (pattern.test(headline)) return { headline, detail };
    }
  }

  /** From a lobby, opens a game that anyone may join, and returns its link. */
  async offerGame() {
    await this.click("Invite a friend");
    await this.click(/^Create the/);
    await this.headline(/Waiting for an opponent/);
    return this.page.url();
  }

  async chooseAccount(name: string | RegExp) {
    await this.page.getByTitle(/^Account 0x/).click();
    await this.page.getByRole("menuitem", { name }).click();
  }

  async address() {
    return (await this.page.getByTitle(/^Account 0x/).getAttribute("title"))!.replace("Account ", "");
  }

  async secrets(): Promise<SecretRecord[]> {
    const { origins } = await this.page.context().storageState({ indexedDB: true });
    const databases = origins.flatMap((origin: any) => origin.indexedDB ?? []);
    return databases.flatMap(({ stores }) => stores[0].records.map(({ value }: any) => value));
  }

  /** The requests so far that held any stored secret, in decimal, hex or base64. */
  async requestsWithSecrets() {
    const values = (await this.secrets()).flatMap(({ secret }) => UNGUESSABLE.flatMap((field) => secret[field] ?? []));
    const spellings = values
      .map(BigInt)
      .flatMap((value) => [value.toString(), value.toString(16), Buffer.from(toBeArray(value)).toString("base64")])
      .map((spelling) => spelling.toLowerCase());
    return this.requests.filter(({ text }) => spellings.some((spelling) => text.toLowerCase().includes(spelling)));
  }
}

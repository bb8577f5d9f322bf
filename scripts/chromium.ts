import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { SheepskinError } from "../prover/errors.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The machine's own browser, for the browser tests and the benchmark: Playwright would otherwise download one. */
export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  if (!executablePath) {
    throw new SheepskinError("no_browser", "No chromium is on the PATH. Install it, or set CHROMIUM to its path.");
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

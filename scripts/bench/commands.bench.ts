import { editing } from "./commands/editing.js";
import { oneShot } from "./commands/one-shot.js";
import { node, sheepskin } from "./commands/processes.js";
import type { Figures } from "./suites.js";
import { race, rounded, timed } from "./timing.js";

async function help(): Promise<Figures> {
  const medians = await race(
    { "help.ms": timed(() => sheepskin(".", "--help")), "help.bareNodeMs": timed(() => node(".", "--eval", "0")) },
    3,
  );
  return Object.fromEntries(Object.entries(medians).map(([name, ms]) => [name, rounded(ms)]));
}

/** The command line as users meet it: every time here is that of a whole process. */
export default async function commands(): Promise<Figures> {
  return { ...(await help()), ...(await oneShot()), ...(await editing()) };
}

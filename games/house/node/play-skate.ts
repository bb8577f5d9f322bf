import { formatAmount, formatDuration } from "../../common/amounts.js";
import { pause } from "../../common/chain.js";
import type { PlayContext } from "../../common/node/game.js";
import { type Skater, SkateSwagClient } from "../skate-client.js";
import { unlessRefused } from "./at-the-table.js";

const COUNTDOWN_MS = 1000;

export async function playSkate(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new SkateSwagClient(context);
  const show = async (): Promise<Skater> => {
    const skater = await client.skater();
    const { level, restLeft, beerLeft } = skater;
    const rest = restLeft > 0 ? `has ${formatDuration(restLeft)} of rest to go` : "is ready to practice";
    terminal.say(`Your skater is at level ${level} and ${rest}.`);
    if (beerLeft > 0) terminal.say(`There is ${formatDuration(beerLeft)} of beer left.`);
    return skater;
  };
  const buyBeer = async (): Promise<void> => {
    await client.buyBeer();
    terminal.say(terminal.style("green", "You bought a beer. Cheers!"));
  };
  const practice = async (): Promise<void> => {
    await client.practice();
    terminal.say(terminal.style("green", "Good session: up 2 levels."));
  };
  const practiceOnceRested = async (): Promise<void> => {
    for (let skater = await client.skater(); skater.restLeft > 0; skater = await client.skater()) {
      terminal.status("Resting; Ctrl-C leaves", formatDuration(skater.restLeft));
      await pause(COUNTDOWN_MS, terminal.signal);
      terminal.signal.throwIfAborted();
    }
    await practice();
  };

  if (flags.beer) await buyBeer();
  if (flags.practice) await practice();
  if (flags.beer || flags.practice || flags.show) return show();
  for (;;) {
    terminal.say();
    const { restLeft, beerPrice } = await show();
    const action = await terminal.choose<(() => Promise<void>) | undefined>("What now?", [
      { label: `Practice${restLeft > 0 ? " once rested" : ""}, for 2 levels`, value: practiceOnceRested },
      { label: `Beer, for ${formatAmount(beerPrice)}: it halves the rest`, value: buyBeer },
      { label: "Quit", value: undefined },
    ]);
    if (!action) return client.skater();
    await unlessRefused(terminal, action);
  }
}

import { formatAmount, formatDuration } from "../../common/amounts.js";
import type { PlayContext } from "../../common/node/game.js";
import { type Skater, SkateSwagClient } from "../skate-client.js";
import { unlessRefused } from "./at-the-table.js";

export async function playSkate(context: PlayContext): Promise<unknown> {
  const { terminal, flags } = context;
  const client = new SkateSwagClient(context);
  const show = async (): Promise<Skater> => {
    const skater = await client.skater();
    const rest = skater.restLeft > 0 ? `must rest for ${formatDuration(skater.restLeft)}` : "is ready to practice";
    const beer = skater.beerLeft > 0 ? ` The beer lasts for ${formatDuration(skater.beerLeft)}.` : "";
    terminal.say(`Your skater is at level ${skater.level} and ${rest}.${beer}`);
    return skater;
  };

  if (flags.beer) await client.buyBeer();
  if (flags.practice) await client.practice();
  for (;;) {
    const skater = await show();
    if (flags.beer || flags.practice || flags.show) return skater;
    const action = await terminal.choose<(() => Promise<void>) | undefined>("What now?", [
      { label: "Practice, for 2 levels", value: () => client.practice() },
      { label: `Beer, for ${formatAmount(skater.beerPrice)}: it halves the rest`, value: () => client.buyBeer() },
      { label: "Quit", value: undefined },
    ]);
    if (!action) return client.skater();
    await unlessRefused(terminal, action);
  }
}

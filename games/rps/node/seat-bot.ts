import { runSeatedBot } from "../../common/node/duel-bot.js";
import type { SeatedBot, TaskContext } from "../../common/node/game.js";
import { rpsBotMove } from "../bot.js";
import { RpsClient } from "../client.js";

export async function seatRpsBot(context: TaskContext, id: bigint): Promise<SeatedBot> {
  const client = new RpsClient(context);
  await client.setUsername("Bot");
  await client.join(id, rpsBotMove());
  return runSeatedBot(context, client, (options) => client.finish(id, options));
}

import { runSeatedBot } from "../../common/node/duel-bot.js";
import type { SeatedBot, TaskContext } from "../../common/node/game.js";
import { WolfClient } from "../client.js";
import { wolfBot } from "../strategy.js";

export async function seatWolfBot(context: TaskContext, id: bigint): Promise<SeatedBot> {
  const client = new WolfClient(context);
  await client.join(id);
  return runSeatedBot(context, client, (options) => client.finish(id, wolfBot, options));
}

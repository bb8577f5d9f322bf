import type { LocalContext, SeatedBot, TaskContext } from "../../common/node/game.js";
import { runPokerBot } from "../bot.js";
import { PokerClient } from "../client.js";

/** 100 big blinds of 2 play chips, which have two decimals. */
export const LOCAL_TERMS = { buyIn: 200_00n, bigBlind: 2_00n, seats: 6 };
const LOCAL_BOTS = 2;

/** Bots leave it to people to start hands, so an idle table mines nothing and nobody is hurried. */
export async function seatPokerBot(context: TaskContext, id: bigint): Promise<SeatedBot> {
  const client = new PokerClient(context);
  await client.buyIn(id, (await client.table(id)).buyIn);
  const onError = (error: unknown): void => context.log(`a bot at table ${id}: ${(error as Error).message}`);
  return { finished: runPokerBot(client, id, { signal: context.signal, onError }) };
}

export async function openLocalTable(context: LocalContext): Promise<void> {
  const client = new PokerClient(context);
  const id = await client.createTable({ ...LOCAL_TERMS, token: client.playChips as string });
  for (let bot = 0; bot < LOCAL_BOTS; bot++) await context.seatBot(id);
}

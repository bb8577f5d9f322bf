import type { PlayContext } from "../../common/node/game.js";
import { DOUBLER_MULTIPLE, DoublerClient } from "../doubler-client.js";
import { awaitAnswer, cashOut, conclude, playWagers } from "./at-the-table.js";

export async function playDoubler(context: PlayContext): Promise<unknown> {
  const { terminal } = context;
  const client = new DoublerClient(context);
  terminal.say("Maybe Doubler: even odds of getting double.");
  const open = (stake: bigint): Promise<bigint> => client.flip(stake);
  const flips = await playWagers(context, client, { name: "doubler", multiple: DOUBLER_MULTIPLE, open }, async (id) => {
    await awaitAnswer(terminal, client, id);
    const { stake, missed, payout = 0n } = await client.state(id);
    await conclude(terminal, client, { id, missed, staked: stake, payout });
    return { id, stake, payout, missed };
  });
  return { flips, withdrawn: await cashOut(terminal, client) };
}

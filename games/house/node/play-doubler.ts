import type { PlayContext } from "../../common/node/game.js";
import { DOUBLER_MULTIPLE, DoublerClient } from "../doubler-client.js";
import { awaitAnswer, conclude, type Ending, playWagers, visit } from "./at-the-table.js";

export async function playDoubler(context: PlayContext): Promise<unknown> {
  const { terminal } = context;
  const client = new DoublerClient(context);
  terminal.say("Maybe Doubler: even odds of getting double.");
  const open = (stake: bigint): Promise<bigint> => client.flip(stake, { signal: terminal.signal });
  const game = { name: "doubler", multiple: DOUBLER_MULTIPLE, open } as const;
  const watch = async (id: bigint): Promise<Ending> => {
    await awaitAnswer(terminal, client, id);
    const { stake: staked, missed, payout = 0n } = await client.state(id);
    const ending = { id, staked, payout, missed };
    await conclude(terminal, client, ending);
    return ending;
  };
  const { endings, withdrawn } = await visit(terminal, client, () => playWagers(context, client, game, watch));
  return { flips: endings, withdrawn };
}

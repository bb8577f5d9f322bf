// Receipt gas of Hunting the Wolf. A round is the shepherd's move, the wolf's answer with its shuffle, and a kill.
import { WolfClient } from "../../../games/wolf/client.js";
import { wolf } from "../../../games/wolf/node/game.js";
import { wolfBot } from "../../../games/wolf/strategy.js";
import { openDuelTable } from "./duel-table.js";

const WOLF = 1;

export default async function wolfGas(): Promise<Record<string, number>> {
  const { players, gasOf } = await openDuelTable(wolf.plan);
  const [shepherd, hunted] = [new WolfClient(players[0]), new WolfClient(players[1])];

  /** A full field, up to its first kill. */
  async function begin(side: number): Promise<bigint> {
    const id = await shepherd.create({ rows: side, columns: side, firstRole: "shepherd" });
    await hunted.join(id, WOLF);
    await shepherd.advance(id);
    await hunted.advance(id, wolfBot);
    return id;
  }

  /** Early rounds have the most sheep to shuffle. A shot always misses, since a hit would spare the shuffle. */
  async function round(side: number, { shoots = true, killsWithAnswer = true }): Promise<number> {
    const id = await begin(side);
    const target = (await shepherd.game(id)).targets.findLast((sheep) => sheep !== WOLF) as number;
    return gasOf(async () => {
      await shepherd.shoot(id, shoots ? target : null);
      while (await hunted.advance(id, { ...wolfBot, killsWithAnswer }));
    });
  }

  return {
    wolfRound: await round(5, {}),
    wolfRoundKillApart: await round(5, { killsWithAnswer: false }),
    wolfRoundPassed: await round(5, { shoots: false }),
    wolfRound8x8: await round(8, {}),
    wolfMatchStart: await gasOf(() => begin(5)),
  };
}

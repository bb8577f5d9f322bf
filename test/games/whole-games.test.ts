import { beforeAll, describe, expect, test } from "vitest";
import { livingSheep, MOVES, type Provers, wolfBot } from "../../games/index.js";
import { type DuelTable, deployDuels, playWolf, STAKE } from "../support/duels.js";
import { provers } from "../support/provers.js";

let table: DuelTable;
const sources: Record<string, Provers> = { "in process": provers };

beforeAll(async () => {
  table = await deployDuels();
});

const BEATS = { rock: "scissors", paper: "rock", scissors: "paper" };

describe.each(["in process"])("with real proofs made %s", (source) => {
  test.each(MOVES.flatMap((first) => MOVES.map((second) => [first, second])))(
    "%s against %s",
    async (first, second) => {
      const [ann, bob] = [1, 2].map((account) => table.rps(account, { provers: sources[source] }));
      const id = await ann.create({ move: first, stake: STAKE });
      await bob.join(id, second);
      await bob.reveal(id);
      await ann.reveal(id);

      const outcome = first === second ? "draw" : BEATS[first] === second ? "win" : "loss";
      expect(await ann.game(id)).toMatchObject({ over: true, moves: [first, second], outcome, forfeited: false });
      const paid = { win: [2n * STAKE, 0n], draw: [STAKE, STAKE], loss: [0n, 2n * STAKE] }[outcome];
      expect([await ann.withdraw(), await bob.withdraw()]).toEqual(paid);
    },
  );

  test.each([2, 3, 4, 5, 6, 7, 8])("a wolf match on a field of side %i", async (side) => {
    const [ann, bob] = [1, 2].map((account) => table.wolf(account, { provers: sources[source] }));
    const id = await ann.create({ rows: side, columns: side, stake: STAKE });
    await bob.join(id);
    const match = await playWolf([ann, bob], id, { ...wolfBot, killsWithAnswer: side % 2 === 0 });

    expect(match).toMatchObject({ over: true, forfeited: false });
    const wolves = [(await bob.game(id)).myWolf, match.myWolf];
    const scores = match.hunts.map(({ board, suspects, rounds }, game) => {
      expect(suspects).toEqual([wolves[game]]);
      return rounds.at(-1)!.wasWolf ? livingSheep(board).length : 0;
    });
    expect(match.scores).toEqual(scores);
    const share = BigInt(1 + Math.sign(scores[0] - scores[1]));
    expect([await ann.withdraw(), await bob.withdraw()]).toEqual([share * STAKE, (2n - share) * STAKE]);
  });
});

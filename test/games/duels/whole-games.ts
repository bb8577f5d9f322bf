import { expect } from "vitest";
import { livingSheep, MOVES, type Move, type Provers, wolfBot } from "../../../games/index.js";
import { type DuelTable, playWolf, STAKE } from "../../support/duels.js";

export const MOVE_PAIRS = MOVES.flatMap((first) => MOVES.map((second) => [first, second] as const));
const BEATS = { rock: "scissors", paper: "rock", scissors: "paper" };

export async function checkRpsGame(table: DuelTable, provers: Provers, first: Move, second: Move) {
  const [ann, bob] = [table.rps(1, { provers }), table.rps(2, { provers })];
  const id = await ann.create({ move: first, stake: STAKE });
  await bob.join(id, second);
  await bob.reveal(id);
  await ann.reveal(id);

  const outcome = first === second ? "draw" : BEATS[first] === second ? "win" : "loss";
  expect(await ann.game(id)).toMatchObject({ over: true, moves: [first, second], outcome, forfeited: false });
  const paid = { win: [2n * STAKE, 0n], draw: [STAKE, STAKE], loss: [0n, 2n * STAKE] }[outcome];
  expect([await ann.withdraw(), await bob.withdraw()]).toEqual(paid);
}

export async function checkWolfMatch(table: DuelTable, provers: Provers, rows: number, columns: number) {
  const [ann, bob] = [table.wolf(1, { provers }), table.wolf(2, { provers })];
  const id = await ann.create({ rows, columns, stake: STAKE });
  await bob.join(id);
  const match = await playWolf([ann, bob], id, { ...wolfBot, killsWithAnswer: rows % 2 === 0 });

  expect(match).toMatchObject({ over: true, forfeited: false });
  const wolves = [(await bob.game(id)).myWolf, match.myWolf];
  const scores = match.hunts.map(({ board, suspects, rounds }, game) => {
    expect(suspects).toEqual([wolves[game]]);
    return rounds.at(-1)!.wasWolf ? livingSheep(board).length : 0;
  });
  expect(match.scores).toEqual(scores);
  // Someone who comes later has only the events to go by.
  expect((await table.wolf(3).game(id)).hunts).toEqual(match.hunts);
  const share = BigInt(1 + Math.sign(scores[0]! - scores[1]!));
  expect([await ann.withdraw(), await bob.withdraw()]).toEqual([share * STAKE, (2n - share) * STAKE]);
}

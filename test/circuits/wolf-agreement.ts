import { expect } from "vitest";
import { type Board, kill, shoot } from "../../games/wolf/rules.js";
import { loadCircuit } from "../../toolkit/testing/index.js";
import { turn, unlessRefused } from "./wolf-boards.js";

export const [wolfKill, shepherdKill] = await Promise.all([
  loadCircuit("wolfKillSheep"),
  loadCircuit("shepherdKillSheep"),
]);

/** Tries every wolf with every victim and target, the dead and "none" included. */
export function expectCircuitsToFollowRules(board: Board) {
  const size = board.flat().length;
  let kills = 0;
  for (let wolf = 1; wolf <= size; wolf++) {
    const signals = turn(board, wolf);
    for (let sheep = 0; sheep <= size; sheep++) {
      const afterKill = unlessRefused(() => kill(board, wolf, sheep || null));
      const shot = unlessRefused(() => shoot(board, wolf, sheep));
      const killed = BigInt(sheep);
      expect({
        wolf,
        sheep,
        kill: unlessRefused(() => wolfKill.run({ ...signals, victim: sheep })),
        shot: unlessRefused(() => shepherdKill.run({ ...signals, target: sheep })),
      }).toEqual({
        wolf,
        sheep,
        kill: afterKill && { killed },
        shot: shot && { killed, wasWolf: BigInt(shot.wasWolf) },
      });
      if (afterKill) kills++;
    }
  }
  expect(kills).toBeGreaterThan(0);
}

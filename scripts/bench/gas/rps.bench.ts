// Receipt gas of rock-paper-scissors. A whole game is its two commitments, with their proofs, and its two reveals.
import { RPS_MINIMUM_BET, RpsClient } from "../../../games/rps/client.js";
import { rps } from "../../../games/rps/node/game.js";
import type { Move } from "../../../games/rps/rules.js";
import { openDuelTable } from "./duel-table.js";

export default async function rpsGas(): Promise<Record<string, number>> {
  const { players, gasOf } = await openDuelTable(rps.plan);
  const [first, second] = [new RpsClient(players[0]), new RpsClient(players[1])];
  const bet = { move: "rock", stake: RPS_MINIMUM_BET } as const;

  const invite = async (move: Move): Promise<bigint> => {
    const id = await first.create({ ...bet, invited: second.player });
    await second.join(id, move);
    return id;
  };
  const seek = async (move: Move): Promise<bigint> => {
    await first.findMatch(bet);
    return second.findMatch({ ...bet, move });
  };
  const game = async (seat: typeof seek, move: Move): Promise<number> => {
    await Promise.all([first.withdraw(), second.withdraw()]);
    return gasOf(async () => {
      const id = await seat(move);
      await first.reveal(id);
      await second.reveal(id);
    });
  };

  const rpsFirstGame = await game(invite, "scissors");
  await game(seek, "paper");
  const rpsGame = await game(invite, "scissors");
  const rpsDrawnGame = await game(invite, "rock");
  const rpsMatchedGame = await game(seek, "scissors");
  return { rpsGame, rpsDrawnGame, rpsMatchedGame, rpsFirstGame, rpsWithdrawal: await gasOf(() => first.withdraw()) };
}

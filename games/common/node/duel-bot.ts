import type { LoopOptions } from "../bot-loop.js";
import type { SeatedBot, TaskContext } from "./game.js";

/** Runs a bot that has its seat, until its game is over and it has its money, or the process shuts down. */
export function runSeatedBot(
  { signal, log }: TaskContext,
  client: { withdraw(): Promise<bigint> },
  finish: (options: LoopOptions) => Promise<{ over: boolean }>,
): SeatedBot {
  const play = async (): Promise<void> => {
    const game = await finish({ signal, onError: (error) => log(`a bot will try again: ${(error as Error).message}`) });
    if (game.over) await client.withdraw();
  };
  return { finished: play() };
}

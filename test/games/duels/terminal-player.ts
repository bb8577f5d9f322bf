import { Readable, Writable } from "node:stream";
import type { PlayContext } from "../../../games/common/node/game.js";
import { Terminal } from "../../../games/common/node/terminal.js";
import type { ClientOptions } from "../../../games/index.js";
import { playRps } from "../../../games/rps/node/play.js";
import { playWolf } from "../../../games/wolf/node/play.js";

export type GameName = "rps" | "wolf";

/** `sheepskin play <game>` in this process, with `typed` on its standard input. */
export function play(game: GameName, options: ClientOptions & Partial<PlayContext>, ...typed: string[]) {
  let shown = "";
  const output = new Writable({
    write(chunk, _, done) {
      shown += chunk;
      done();
    },
  });
  const terminal = new Terminal(Readable.from(typed.map((line) => `${line}\n`)), output);
  const result = { rps: playRps, wolf: playWolf }[game]({ flags: {}, ...options, terminal });
  return { result, terminal, shown: () => shown };
}

import { pickRandom } from "../common/bot-loop.js";
import { MOVES, type Move } from "./rules.js";

/** No opponent can do better than break even against this. */
export function rpsBotMove(): Move {
  return pickRandom(MOVES);
}

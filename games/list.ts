import type { Game } from "./common/node/game.js";
import { house } from "./house/node/game.js";
import { poker } from "./poker/node/game.js";
import { rps } from "./rps/node/game.js";
import { wolf } from "./wolf/node/game.js";

/** The one list that `dev`, `deploy`, `serve`, `play` and `keeper` read. */
export const GAMES: Game[] = [rps, wolf, poker, house];

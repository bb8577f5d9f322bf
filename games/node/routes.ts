import type { RoutePlugin } from "../../prover/service/plugin.js";
import type { Game } from "../common/node/game.js";

/** The games' routes that need no chain. */
export function provingRoutes(games: Game[]): Promise<RoutePlugin[]> {
  return Promise.all(games.flatMap((game) => game.routes?.() ?? []));
}

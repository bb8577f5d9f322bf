import type { Game } from "../../common/node/game.js";

export const wolf: Game = {
  name: "wolf",
  plan: { name: "wolf", steps: [] },
  routes: async () => (await import("./proving-routes.js")).wolfProvingRoutes,
  plays: [],
};

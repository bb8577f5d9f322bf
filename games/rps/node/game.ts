import type { Game } from "../../common/node/game.js";

export const rps: Game = {
  name: "rps",
  plan: { name: "rps", steps: [] },
  routes: async () => (await import("./proving-routes.js")).rpsProvingRoutes,
  plays: [],
};

import type { Game } from "../../common/node/game.js";

export const wolf: Game = {
  name: "wolf",
  plan: {
    name: "wolf",
    steps: [{ deploy: "HuntingTheWolf", args: [{ verifier: "wolfKillSheep" }, { verifier: "shepherdKillSheep" }] }],
  },
  routes: async () => (await import("./proving-routes.js")).wolfProvingRoutes,
  seatBot: async (context, id) => (await import("./seat-bot.js")).seatWolfBot(context, id),
  plays: [],
};

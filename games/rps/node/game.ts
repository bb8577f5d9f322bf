import type { Game } from "../../common/node/game.js";

export const rps: Game = {
  name: "rps",
  plan: {
    name: "rps",
    steps: [
      { deploy: "PoseidonT4" },
      { deploy: "RockPaperScissors", args: [{ verifier: "rpsCommit" }, { contract: "PoseidonT4" }] },
    ],
  },
  routes: async () => (await import("./proving-routes.js")).rpsProvingRoutes,
  seatBot: async (context, id) => (await import("./seat-bot.js")).seatRpsBot(context, id),
  plays: [],
};

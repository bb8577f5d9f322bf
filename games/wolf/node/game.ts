import { DUEL_OPTIONS } from "../../common/node/duel-options.js";
import type { Game } from "../../common/node/game.js";

export const wolf: Game = {
  name: "wolf",
  plan: {
    name: "wolf",
    steps: [{ deploy: "HuntingTheWolf", args: [{ verifier: "wolfKillSheep" }, { verifier: "shepherdKillSheep" }] }],
  },
  routes: async () => (await import("./proving-routes.js")).wolfProvingRoutes,
  seatBot: async (context, id) => (await import("./seat-bot.js")).seatWolfBot(context, id),
  plays: [
    {
      name: "wolf",
      description: "Hunting the Wolf, against a bot or a person",
      options: [
        ...DUEL_OPTIONS,
        ["--field <size>", "rows x columns, up to 8x8"],
        ["--sheep <count>", "how many sheep; one a cell if left out"],
        ["--role <role>", "your role in the first game, wolf or shepherd; shepherd if left out"],
        ["--wolf <sheep>", "the sheep to hide as; asked for if left out, as other users can read arguments"],
        ["--auto", "let the bot's strategy make your moves"],
      ],
      run: async (context) => (await import("./play.js")).playWolf(context),
    },
  ],
};

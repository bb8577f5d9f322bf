import { DUEL_OPTIONS } from "../../common/node/duel-options.js";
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
  plays: [
    {
      name: "rps",
      description: "rock-paper-scissors, against a bot or a person",
      options: [
        ...DUEL_OPTIONS,
        ["--match", "play whoever seeks a match at your stake"],
        ["--move <move>", "rock, paper or scissors; asked for if left out, as other users can read arguments"],
        ["--name <username>", "set your username first"],
        ["--search <text>", "only look up a game's id, an address or a username"],
      ],
      run: async (context) => (await import("./play.js")).playRps(context),
    },
  ],
};

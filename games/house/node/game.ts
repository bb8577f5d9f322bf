import type { Game } from "../../common/node/game.js";
import { HOUSE_KEEPER_ACCOUNT, housePlan } from "../plan.js";

export const house: Game = {
  name: "house",
  plan: housePlan,
  keeper: {
    localAccount: HOUSE_KEEPER_ACCOUNT,
    start: async (context) => (await import("./keeper.js")).startHouseKeeper(context),
  },
  plays: [
    {
      name: "doubler",
      description: "even odds of getting double",
      options: [["--stake <eth>", "make one bet of this size, and cash out"]],
      run: async (context) => (await import("./play-doubler.js")).playDoubler(context),
    },
    {
      name: "roulette",
      description: "bet on the shared wheel",
      options: [["--bet <bets>", 'place these bets, spin and cash out: "0.01 on red; 0.002 on 17"']],
      run: async (context) => (await import("./play-roulette.js")).playRoulette(context),
    },
    {
      name: "blackjack",
      description: "blackjack against the house",
      options: [["--stake <eth>", "play one hand for this bet, and cash out"]],
      run: async (context) => (await import("./play-blackjack.js")).playBlackjack(context),
    },
    {
      name: "tricks",
      description: "read or set the trick to be done",
      options: [
        ["--set <trick>", "set this trick"],
        ["--show", "only show the trick"],
      ],
      run: async (context) => (await import("./play-tricks.js")).playTricks(context),
    },
    {
      name: "skate",
      description: "train your skater",
      options: [
        ["--practice", "practice once"],
        ["--beer", "buy a beer first"],
        ["--show", "only show the skater"],
      ],
      run: async (context) => (await import("./play-skate.js")).playSkate(context),
    },
  ],
};

import type { DeployPlan } from "../../../prover/deployment/plan.js";
import type { Game } from "../../common/node/game.js";

const DEALER_ACCOUNT = 19;
const GWEI = 10n ** 9n;

const plan: DeployPlan = {
  name: "poker",
  usesBlockhash: true,
  steps: [
    { deploy: "PoseidonT4" },
    {
      deploy: "PokerDealer",
      args: [
        { verifier: "pokerDeal" },
        { verifier: "pokerHoleCards" },
        { contract: "PoseidonT4" },
        { setting: "dealer", local: { account: DEALER_ACCOUNT }, default: { account: "deployer" } },
        { setting: "minGasPrice", default: 2n * GWEI },
        { setting: "dealerBond", default: 10n ** 17n },
      ],
    },
    {
      deploy: "PokerTable",
      args: [
        { contract: "PokerDealer" },
        { setting: "turnSeconds", default: 120 },
        // Inside the 256 blocks that `blockhash` reaches, at one block a second or slower.
        { setting: "dealSeconds", default: 240 },
      ],
    },
    { call: "PokerDealer", method: "serve", args: [{ contract: "PokerTable" }] },
    { deploy: "PlayChips", localOnly: true },
  ],
};

export const poker: Game = {
  name: "poker",
  plan,
  routes: async () => (await import("./proving-routes.js")).pokerProvingRoutes,
  seatBot: async (context, id) => (await import("./local-table.js")).seatPokerBot(context, id),
  keeper: {
    localAccount: DEALER_ACCOUNT,
    servesPlayers: true,
    start: async (context) => (await import("./keeper.js")).startDealer(context),
  },
  setUpLocal: async (context) => (await import("./local-table.js")).openLocalTable(context),
  plays: [
    {
      name: "poker",
      description: "no-limit Texas hold'em, against bots or people",
      options: [
        ["--table <id>", "sit at this table"],
        ["--open", "open a table, and sit at it"],
        ["--buy-in <amount>", "the tokens to sit down with; at a table that you open, also the least that others may"],
        ["--big-blind <amount>", "for a table that you open"],
        ["--seats <number>", "for a table that you open: 2 to 9; 6 if left out"],
        ["--token <address>", "for a table that you open; the local chain's play chips if left out"],
        ["--bots <number>", "seat this many bots too, on the local chain"],
        ["--hands <number>", "deal this many hands without asking, then leave"],
      ],
      run: async (context) => (await import("./play.js")).playPoker(context),
    },
  ],
};

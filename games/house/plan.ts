import type { DeployPlan } from "../../prover/deployment/plan.js";

export const HOUSE_KEEPER_ACCOUNT = 18;

const ETHER = 10n ** 18n;
const GWEI = 10n ** 9n;
const LOCAL_BANKROLL = 1000n * ETHER;
const owner = { setting: "houseOwner", default: { account: "deployer" } } as const;

export const housePlan: DeployPlan = {
  name: "house",
  usesBlockhash: true,
  steps: [
    {
      deploy: "House",
      args: [
        { verifier: "houseRandom" },
        owner,
        { setting: "houseKeeper", local: { account: HOUSE_KEEPER_ACCOUNT }, default: { account: "deployer" } },
        { setting: "bankrollCap", local: LOCAL_BANKROLL, default: 2n * ETHER },
        { setting: "minGasPrice", default: 2n * GWEI },
      ],
    },
    { call: "House", method: "fund", value: LOCAL_BANKROLL, localOnly: true },
    { deploy: "MaybeDoubler", args: [{ contract: "House" }] },
    { deploy: "Tricks" },
    { deploy: "SkateSwag", args: [owner] },
  ],
};

import { InputError } from "../../../prover/errors.js";
import type { KeeperContext, RunningKeeper } from "../../common/node/game.js";
import { type KeeperOptions, startKeeper } from "../../common/node/keeper/keeper.js";
import { cardsUrl } from "../card-request.js";
import { sampleDealInput } from "../deal.js";
import { cardsRoute } from "./cards-route.js";
import { Dealer } from "./dealer.js";

const DEFAULT_MAX_TABLES = 16;

export interface DealerOptions extends KeeperContext, KeeperOptions {
  maxTables?: number;
}

/** Runs the dealer, and returns the route at which players get their cards. */
export async function startDealer(options: DealerOptions): Promise<RunningKeeper> {
  const { chainId } = options.deployment;
  let url: string | undefined;
  const maxTables = options.maxTables ?? readMaxTables(process.env.POKER_MAX_TABLES);
  const dealer = new Dealer(options, { maxTables, url: () => url });
  const { client, tables } = dealer;

  // A dealer whose key does not match the chain's verifier would lose every bond that it posted.
  const verifier = await client.read((at) => client.contract.DEAL_VERIFIER(at));
  await client.requireVerifierAccepts(verifier, "pokerDeal", await client.prove("pokerDeal", sampleDealInput()));

  const keeper = await startKeeper(client, options, (view) => dealer.duties(view));
  options.serviceUrl
    .then((announced) => {
      cardsUrl(announced, chainId);
      url = announced;
    })
    .catch((error) => options.log(`accepting no tables: ${error.message}`));
  return { routes: cardsRoute({ tables, chainId, secret: keeper.secret }), stop: keeper.stop };
}

function readMaxTables(text: string | undefined): number {
  if (!text) return DEFAULT_MAX_TABLES;
  if (/^\d{1,3}$/.test(text.trim())) return Number(text);
  throw new InputError("POKER_MAX_TABLES must be a whole number from 0 to 999.");
}

import { toProofStruct } from "../../common/contract-client.js";
import { keeperValueInput } from "../../common/keeper-value.js";
import type { Duty, KeeperView } from "../../common/node/keeper/duty.js";
import { type Keeper, type KeeperOptions, startKeeper } from "../../common/node/keeper/keeper.js";
import { HOUSE_CIRCUIT, HOUSE_PURPOSE, sampleHouseRandomInput } from "../chance.js";
import { HouseClient, isDue } from "../house-client.js";

/** Answers the House's requests and settles its wagers. */
export async function startHouseKeeper(options: KeeperOptions): Promise<Keeper> {
  const client = new HouseClient(options);
  // With the wrong key every answer would be missed, so the house is not opened for bets.
  const verifier = await client.read((at) => client.contract.VERIFIER(at));
  const sample = await client.prove(HOUSE_CIRCUIT, sampleHouseRandomInput());
  await client.requireVerifierAccepts(verifier, HOUSE_CIRCUIT, sample);
  return startKeeper(client, options, (view) => houseDuties(client, view));
}

async function houseDuties(client: HouseClient, { head, secret, seedOf }: KeeperView): Promise<Duty[]> {
  const { answer, settle } = client.contract;
  const wagers = await client.openWagersAt(head);
  const answers = wagers.flatMap(({ id, game, requestBlock }) => {
    if (requestBlock === undefined) return [];
    const prepare: Duty["prepare"] = async () => {
      const seed = await seedOf(HOUSE_PURPOSE, id, requestBlock);
      const result = await client.prove(HOUSE_CIRCUIT, keeperValueInput(secret, seed));
      return answer.populateTransaction(id, result.publicSignals[0] as string, toProofStruct(result));
    };
    return [{ name: `answer ${game} wager ${id}`, after: requestBlock, prepare }];
  });
  const settlements = wagers.filter(isDue).map(({ id, game, status }) => ({
    name: `settle ${game} wager ${id}${status === "missed" ? ", whose answer was missed; this pauses new bets" : ""}`,
    prepare: () => settle.populateTransaction(id),
  }));
  return [...answers.sort((a, b) => a.after - b.after), ...settlements];
}

// `sheepskin house`: what the owner does.
import { isAddress } from "ethers";
import { InputError, RuleError } from "../../../prover/errors.js";
import { formatAmount, parseAmount } from "../../common/amounts.js";
import type { ClientOptions } from "../../common/contract-client.js";
import { HouseClient, isDue } from "../house-client.js";
import { RouletteClient } from "../roulette-client.js";
import { SkateSwagClient } from "../skate-client.js";

/** Each resolves to a sentence about what it did. */
const ACTIONS = {
  status: async (): Promise<string> => "",

  async fund(house: HouseClient, amount: string): Promise<string> {
    const wei = parseAmount(amount);
    await house.fund(wei);
    return `Added ${formatAmount(wei)}. Only the owner can take it out again.`;
  },

  async pause(house: HouseClient): Promise<string> {
    await house.send(house.contract.pause.populateTransaction());
    return "Paused. Open wagers go on.";
  },

  /** Nobody else need ever spin a round, and its bets would keep the secret and the cap from being changed. */
  async settle(house: HouseClient, _: string, options: ClientOptions): Promise<string> {
    const settled = await settleAll(house);
    // The spin's id is not needed, and so neither is the wait that confirms it.
    const roulette = new RouletteClient({ ...options, confirmations: 0 });
    const { round, bets, spinning } = await roulette.table();
    const spins = bets.length > 0 && !spinning;
    if (spins) await roulette.spin(round);
    return `Settled ${settled} ${settled === 1 ? "wager" : "wagers"}${spins ? `, and spun round ${round}` : ""}.`;
  },

  async resume(house: HouseClient): Promise<string> {
    await requireOwner(house);
    // Otherwise settling a missed wager would pause the house again.
    await settleAll(house);
    await house.send(house.contract.resume.populateTransaction());
    return "Resumed.";
  },

  async collect(house: HouseClient, _: string, options: ClientOptions): Promise<string> {
    await requireOwner(house);
    const { surplus } = await house.terms();
    const receipt = surplus > 0n ? await house.send(house.contract.takeSurplus.populateTransaction()) : undefined;
    const taken = receipt && house.eventsIn(receipt).find(({ name }) => name === "SurplusTaken")?.args.amount;
    const skate = new SkateSwagClient(options);
    const beer = (await skate.provider.getBalance(skate.deployed.address)) > 0n ? await skate.collectBeerMoney() : 0n;
    return `Took ${formatAmount(taken ?? 0n)} of surplus and ${formatAmount(beer)} of beer money.`;
  },

  async setCap(house: HouseClient, amount: string): Promise<string> {
    await house.send(house.contract.setBankrollCap.populateTransaction(parseAmount(amount)));
    return "The cap is set.";
  },

  async setKeeper(house: HouseClient, address: string): Promise<string> {
    if (!isAddress(address)) throw new InputError("Give the keeper's address, with 0x and its checksum intact.");
    await house.send(house.contract.setKeeper.populateTransaction(address));
    return "The keeper is set. It needs the same secret for as long as any bet is open.";
  },
};

async function requireOwner(house: HouseClient): Promise<void> {
  const owner = await house.read((at) => house.contract.owner(at));
  if (owner !== house.player) throw new RuleError(`Only the owner, ${owner}, may do that.`);
}

async function settleAll(house: HouseClient): Promise<number> {
  const due = (await house.openWagers()).filter(isDue);
  for (const { id } of due) await house.claim(id);
  return due.length;
}

export type OwnerAction = keyof typeof ACTIONS;

/** Does the action, and describes the house as it then stands. */
export async function runHouse(
  options: ClientOptions,
  action: OwnerAction,
  argument = "",
): Promise<{ value: object; text: string }> {
  const house = new HouseClient(options);
  const done = await ACTIONS[action](house, argument, options);

  const [terms, wagers, cap] = await Promise.all([
    house.terms(),
    house.openWagers(),
    house.read((at) => house.contract.bankrollCap(at)),
  ]);
  const keeperBalance = await house.read((at) => house.provider.getBalance(terms.keeper, at.blockTag));
  const [unanswered, missed] = ["awaiting-answer", "missed"].map(
    (wanted) => wagers.filter(({ status }) => status === wanted).length,
  );
  const lines = [
    ...(done ? [done, ""] : []),
    terms.takingBets
      ? "The house is taking bets."
      : "The house takes no bets: it is paused, or its keeper has never run.",
    `Bankroll  ${formatAmount(terms.bankroll)}, with ${formatAmount(terms.exposure)} reserved`,
    `Surplus   ${formatAmount(terms.surplus)}, above a cap of ${formatAmount(cap)}`,
    `Wagers    ${wagers.length} open, ${unanswered} awaiting an answer, ${missed} missed`,
    `Owner     ${terms.owner}`,
    `Keeper    ${terms.keeper}, with ${formatAmount(keeperBalance)} for gas`,
  ];
  return { value: { ...terms, cap, keeperBalance, open: wagers.length, unanswered, missed }, text: lines.join("\n") };
}

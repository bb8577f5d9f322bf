// Receipt gas of every method of the table and the dealer, with real proofs.
import { type Contract, Interface, id as keccak } from "ethers";
import { type Provers, toProofStruct } from "../../../games/common/contract-client.js";
import { cardName } from "../../../games/poker/cards.js";
import { type DealtSlot, dealHand, shuffle, toDeal } from "../../../games/poker/deal.js";
import { encodeHoleCards, HIDDEN_CARD } from "../../../games/poker/hole-cards.js";
import { ACTIONS } from "../../../games/poker/table.js";
import { loadProver } from "../../../prover/index.js";
import { packagePath } from "../../../prover/package-path.js";
import { buildCircuit } from "../../../toolkit/build/build-circuit.js";
import { findProject } from "../../../toolkit/build/project.js";
import type { TestChain } from "../../../toolkit/chain/test-chain.js";
import { startPokerChain } from "../../replay/poker-chain.js";
import { PokerRoom, STACK } from "./poker-room.js";

const EVALUATED_HANDS = 1000;

type Figures = Record<string, number>;

export default async function pokerGas(): Promise<Figures> {
  const chain = await startPokerChain();
  const provers = await loadProvers();
  const start = await chain.provider.getBlockNumber();
  const room = await PokerRoom.open(chain, provers);
  const figures: Figures = { pokerEvaluator: await evaluatorGas(chain) };
  for (const players of [2, 6, 9]) {
    const id = await room.seat(players);
    await playHand(room, id);
    const spent = await spentBy(room, () => playHand(room, id));
    figures[`pokerHand${players}`] = sum(spent.map(([, gas]) => gas));
    figures[`poker.showdown${players}`] = spent.at(-1)?.[1] ?? 0;
  }
  await useOtherMethods(room);

  const byMethod = new Map<string, number[]>();
  for (const [method, gas] of await spentSince(room, start))
    byMethod.set(method, [...(byMethod.get(method) ?? []), gas]);
  byMethod.delete("showdown");
  for (const [method, spent] of byMethod) figures[`poker.${method}`] = Math.round(sum(spent) / spent.length);
  return figures;
}

async function loadProvers(): Promise<Provers> {
  const load = async (name: string): ReturnType<typeof loadProver> => {
    const { zkey, wasm } = await buildCircuit(findProject(packagePath()), name);
    return loadProver({ zkey, wasm, threads: 1 });
  };
  const [deal, holeCards] = [await load("pokerDeal"), await load("pokerHoleCards")];
  return (name) => (name === "pokerDeal" ? deal : holeCards);
}

/** The mean over the same uniformly drawn hands on every run, from card numbers to a strength. */
export async function evaluatorGas(chain: TestChain): Promise<number> {
  const measure = (await chain.deploy<Contract>("EvaluatorProbe")).getFunction("measure");
  let total = 0;
  for (let hand = 0; hand < EVALUATED_HANDS; hand++) {
    const { cards } = shuffle(BigInt(keccak(String(hand))));
    total += Number((await measure(cards.slice(2, 7), cards.slice(0, 2))).gas);
  }
  return Math.round(total / EVALUATED_HANDS);
}

async function playHand(room: PokerRoom, id: bigint): Promise<void> {
  await room.player(0).startHand(id);
  await room.checkDown(id);
}

async function useOtherMethods(room: PokerRoom): Promise<void> {
  const id = await room.seat(2);
  const [first, second, { client }] = [room.player(0), room.player(1), room.dealer];
  await first.startHand(id);
  await room.runDealer();
  await first.act(await first.table(id), { type: "raise", to: STACK / 10n });
  await second.act(await second.table(id), { type: "fold" });

  const slots = dealHand(await room.dealer.sourceOf(id, await room.view()));
  const { cards, salt } = slots[0] as DealtSlot;
  const context = await client.contract.contextOf(id, 1, 0);
  const { input } = encodeHoleCards({ context, cards: cards.map(cardName), salt, show: [true, false] });
  const proof = toProofStruct(await first.prove("pokerHoleCards", input));
  await first.dealer.contract.showCards(id, 1, 0, toDeal(slots), [cards[0] as number, HIDDEN_CARD], proof);

  await first.startHand(id);
  await room.runDealer();
  await room.chain.advanceTime((await first.contract.TURN_SECONDS()) + 1n);
  await first.enforceDeadline(id);
  await second.sitIn(id);
  await first.leave(id);
  await client.contract.releaseTable(id);
  await client.contract.withdraw();
  await first.dealer.withdraw();
}

async function spentBy(room: PokerRoom, work: () => Promise<void>): Promise<[method: string, gas: number][]> {
  const before = await room.chain.provider.getBlockNumber();
  await work();
  return spentSince(room, before);
}

/** Every call to the table or the dealer after this block. The chain mines one transaction to a block. */
async function spentSince({ chain, dealer }: PokerRoom, before: number): Promise<[method: string, gas: number][]> {
  const contracts = [dealer.tables.deployed, dealer.client.deployed];
  const abi = new Interface(contracts.flatMap(({ abi }) => abi.filter(({ type }) => type === "function")));
  const spent: [string, number][] = [];
  const latest = await chain.provider.getBlockNumber();
  for (let number = before + 1; number <= latest; number++) {
    const block = await chain.provider.getBlock(number, true);
    const [transaction] = block?.prefetchedTransactions ?? [];
    const call =
      contracts.some(({ address }) => address === transaction?.to) && transaction && abi.parseTransaction(transaction);
    if (!call) continue;
    const method = call.name === "playHand" ? `playHand.${ACTIONS[Number(call.args.action)]}` : call.name;
    spent.push([method, Number(block?.gasUsed)]);
  }
  return spent;
}

const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

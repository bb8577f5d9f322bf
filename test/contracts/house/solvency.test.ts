// Random histories of all the games at once. Reserves are worked out here from the open bets, not read from the House.
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { ContractError } from "../../../games/common/chain-errors.js";
import { ROULETTE_SPOTS, type Wager } from "../../../games/house/index.js";
import {
  ANSWER_TIME,
  eth,
  FEES,
  type RiggedHouse,
  startRiggedHouse,
  TURN_TIME,
} from "../../games/house/rigged-house.js";

const RUNS = Number(process.env.RUNS ?? 8);
const PLAYERS = [2, 3, 4];

let rig: RiggedHouse;
let players: RiggedHouse["alice"][];
beforeAll(async () => {
  rig = await startRiggedHouse();
  players = PLAYERS.map(rig.player);
});

const pick = <T>(items: readonly T[], index: number) => items[index % Math.max(items.length, 1)];
const openWith = async (...statuses: Wager["status"][]) =>
  (await rig.alice.doubler.openWagers()).filter(({ status }) => statuses.includes(status));

interface Dice {
  player: RiggedHouse["alice"];
  index: number;
  /** Up to a little more than the largest bet allowed, and often odd. */
  stakeFor(multiple: bigint): Promise<bigint>;
}

/** How often each action is tried, and what it does. It resolves to undefined if there was nothing to do. */
const ACTIONS: Record<string, [weight: number, act: (dice: Dice) => Promise<unknown>]> = {
  flip: [3, async ({ player, stakeFor }) => player.doubler.flip(await stakeFor(2n))],
  deal: [5, async ({ player, stakeFor }) => player.blackjack.deal(await stakeFor(4n))],
  bet: [
    4,
    async ({ player, index, stakeFor }) => {
      const spot = pick(ROULETTE_SPOTS.slice(0, 16), index)!;
      // The wheel may reserve half as much.
      return player.roulette.bet([{ spot, stake: await stakeFor(2n * spot.multiple) }]);
    },
  ],
  spin: [3, async ({ player }) => player.roulette.spin((await player.roulette.table()).round)],
  answer: [
    12,
    async ({ index }) => {
      const wager = pick(await openWith("awaiting-answer"), index);
      return wager && rig.answer(wager.id, BigInt(index));
    },
  ],
  move: [
    8,
    async ({ index }) => {
      const wager = pick(await openWith("awaiting-player"), index);
      if (!wager) return undefined;
      const { blackjack } = players.find(({ address }) => address === wager.player)!;
      const seen = await blackjack.state(wager.id);
      if (seen.mayInsure) await blackjack.insure(seen);
      // Doubles and splits are rarely offered, so they are always taken.
      await blackjack.play(seen, seen.legalMoves.length > 2 ? seen.legalMoves.at(-1)! : pick(seen.legalMoves, index)!);
      return true;
    },
  ],
  settle: [
    5,
    async ({ player, index }) => {
      const wager = pick(await openWith("decided", "missed"), index);
      return wager && player.house.settle(wager.id);
    },
  ],
  withdraw: [2, async ({ player }) => (await player.doubler.withdraw()) || undefined],
  wait: [1, () => rig.chain.advanceTime(TURN_TIME + 1).then(() => true)],
  miss: [
    2,
    async ({ player, index }) => {
      const wager = pick(await openWith("awaiting-answer"), index);
      if (!wager) return undefined;
      await rig.chain.advanceTime(ANSWER_TIME + 1);
      return player.house.settle(wager.id);
    },
  ],
  fund: [1, async ({ player, stakeFor }) => player.doubler.fund(await stakeFor(1n))],
  takeSurplus: [2, async () => ((await rig.house.surplus()) > 0n ? rig.house.takeSurplus() : undefined)],
  resume: [5, async () => ((await rig.house.paused()) ? rig.house.resume() : undefined)],
};

const step = fc.record({
  name: fc.constantFrom(...Object.entries(ACTIONS).flatMap(([name, [weight]]) => Array<string>(weight).fill(name))),
  who: fc.nat(PLAYERS.length - 1),
  index: fc.nat(),
  percent: fc.integer({ min: 1, max: 105 }),
});

const sum = (amounts: bigint[]) => amounts.reduce((total, amount) => total + amount, 0n);

async function expectSolvent() {
  const { alice, chain, house } = rig;
  const [balance, credits, open, table] = await Promise.all([
    chain.provider.getBalance(house),
    Promise.all([0, 1, ...PLAYERS].map((account) => house.creditOf(chain.accounts[account]!))).then(sum),
    house.openWagers(),
    alice.roulette.table(),
  ]);
  const reserves =
    sum(open.map(({ wager }) => wager.stake * [2n, 0n, 4n][Number(wager.game)]!)) +
    sum([...table.bets, ...(table.spinning?.bets ?? [])].map(({ stake, spot }) => stake * spot.multiple));
  const fees = sum(open.map(({ wager }) => wager.fee)) + BigInt(table.bets.length) * FEES.chip;
  expect(balance).toBeGreaterThanOrEqual(credits + reserves + fees);
  expect([await house.exposure(), await house.bankroll()]).toEqual([reserves, balance - credits - fees]);
}

/** With the keeper gone for good, everyone must get out with all that is theirs, which leaves nothing. */
async function windUp() {
  const { alice, chain, house, keeper } = rig;
  await chain.advanceTime(ANSWER_TIME + 1);
  const { round, bets } = await alice.roulette.table();
  if (bets.length > 0) await alice.roulette.spin(round);
  await chain.advanceTime(ANSWER_TIME + 1);
  for (const { id } of await alice.doubler.openWagers()) await house.settle(id);
  await expectSolvent();
  await house.setBankrollCap(0);
  if ((await house.surplus()) > 0n) await house.takeSurplus();
  if ((await house.creditOf(chain.accounts[1])) > 0n) await keeper.withdraw();
  for (const { doubler } of players) await doubler.withdraw();
  expect(await chain.provider.getBalance(house)).toBe(0n);
}

it("the balance always covers credits and reserves, and everyone can leave with theirs", async () => {
  const done = new Set<string>();
  const history = fc.noBias(fc.array(step, { minLength: 50, maxLength: 50 }));
  const property = fc.asyncProperty(history, fc.boolean(), async (steps, uncapped) => {
    await rig.reset();
    if (uncapped) await rig.house.setBankrollCap(0);
    for (const { name, who, index, percent } of steps) {
      const stakeFor = async (multiple: bigint) =>
        eth(0.001) + ((await rig.house.largestBet(multiple)) * BigInt(percent)) / 100n;
      const outcome = await ACTIONS[name]![1]({ player: players[who]!, index, stakeFor }).catch((error) => {
        const expected = ["BetTooLarge", "BetsPaused", "NoBets", "AnswerPending"];
        if (!(error instanceof ContractError && expected.includes(error.errorName))) throw error;
      });
      if (outcome === undefined) continue;
      done.add(name);
      await expectSolvent();
    }
    await windUp();
  });
  await fc.assert(property, { numRuns: RUNS, endOnFailure: true });
  expect([...done].sort()).toEqual(Object.keys(ACTIONS).sort());
});

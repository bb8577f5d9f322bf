import { type ContractTransaction, type TransactionReceipt, toBeHex } from "ethers";
import type { House } from "../../generated/contracts/index.js";
import { InputError } from "../../prover/errors.js";
import { pause } from "../common/chain.js";
import { ContractError } from "../common/chain-errors.js";
import type { ClientOptions } from "../common/contract-client.js";
import { CreditClient } from "../common/credit-client.js";
import type { GameEvent } from "../common/events.js";
import { confirmedReceipt } from "./confirmed-receipt.js";
import { HOUSE_ERRORS } from "./house-errors.js";

/** In the contract's order. */
const GAMES = ["doubler", "roulette", "blackjack"] as const;
const OPEN_STATUSES = ["awaiting-answer", "awaiting-player", "decided", "missed"] as const;
const WAGER_EVENTS = [
  "WagerOpened",
  "Spun",
  "Answered",
  "Moved",
  "Insured",
  "AnswerMissed",
  "Forfeited",
  "WagerSettled",
] as const;
const SEATS = 128n;

export const MISSED_ANSWER = "The house did not answer in time, so you get the best outcome that was still possible.";

export type HouseGame = (typeof GAMES)[number];
export type WagerStatus = (typeof OPEN_STATUSES)[number] | "settled";

/** A flip, a spin or a hand. */
export interface Wager {
  id: bigint;
  game: HouseGame;
  /** In roulette, whoever spun the wheel. */
  player: string;
  /** Zero in roulette; the first bet in blackjack. */
  stake: bigint;
  status: WagerStatus;
  /** By the chain's clock, while the house or the player is awaited. The house's time also ends after 256 blocks. */
  deadline?: number | undefined;
  secondsLeft?: number | undefined;
  /** The block of the request that the house has yet to answer. */
  requestBlock?: number | undefined;
}

/** Whether anyone may settle it now. The keeper does so itself. */
export function isDue({ status }: Wager): boolean {
  return status === "decided" || status === "missed";
}

export interface WagerHistory extends Wager {
  /** The house did not answer in time, so the wager pays the best outcome that was still possible. */
  missed: boolean;
  /** The house's first answer, which for a flip or a spin is the only one. */
  answer: bigint | undefined;
  events: GameEvent[];
}

export interface HouseTerms {
  owner: string;
  keeper: string;
  /** False while paused, and until the keeper has first run. */
  takingBets: boolean;
  bankroll: bigint;
  exposure: bigint;
  surplus: bigint;
  smallestBet: bigint;
  /** The largest payout that a new bet may have. Divide it by the bet's multiple for the largest stake. */
  largestPayout: bigint;
  fees: HouseFees;
}

/** What to prepay now for the keeper's gas. Any part that turns out not to be needed is credited back. */
export interface HouseFees {
  /** For a flip, a spin or a deal. */
  wager: bigint;
  /** For a blackjack move. */
  move: bigint;
  /** For each roulette bet. */
  chip: bigint;
}

export interface OpenOptions {
  /** Ends the wait for confirmations. The bet stands, and `unfinished` finds it. */
  signal?: AbortSignal;
}

/** The bankroll and its wagers. The three games' clients extend it, and share one credit. */
export class HouseClient extends CreditClient<House> {
  #gas: Promise<[answer: bigint, settle: bigint, chip: bigint]> | undefined;

  constructor(options: ClientOptions) {
    super("House", options, HOUSE_ERRORS);
  }

  terms(): Promise<HouseTerms> {
    const house = this.contract;
    return this.read(async (at) => {
      const [owner, keeper, paused, secret, bankroll, exposure, surplus, smallestBet, largestPayout, fees] =
        await Promise.all([
          house.owner(at),
          house.keeper(at),
          house.paused(at),
          house.secretCommitment(at),
          house.bankroll(at),
          house.exposure(at),
          house.surplus(at),
          house.MIN_BET(at),
          house.largestBet(1, at),
          this.fees(),
        ]);
      const takingBets = !paused && secret !== 0n;
      return { owner, keeper, takingBets, bankroll, exposure, surplus, smallestBet, largestPayout, fees };
    });
  }

  fees(): Promise<HouseFees> {
    const house = this.contract;
    return this.read(async (at) => {
      this.#gas ??= Promise.all([house.ANSWER_GAS(), house.SETTLE_GAS(), house.BET_GAS()]);
      const [answer, settle, chip] = await this.#gas.catch((error) => {
        this.#gas = undefined;
        throw error;
      });
      // The base fee can rise by half in the three or four blocks before a transaction is mined.
      const baseFee = (await this.provider.getBlock(at.blockTag))?.baseFeePerGas ?? 0n;
      const price = await house.prepaidGasPrice((baseFee * 3n) / 2n, at);
      return { wager: (answer + settle) * price, move: answer * price, chip: chip * price };
    });
  }

  /** Everyone's open wagers, oldest first. */
  openWagers(): Promise<Wager[]> {
    return this.read((_, head) => this.openWagersAt(head));
  }

  async openWagersAt(head: { number: number; timestamp: number }): Promise<Wager[]> {
    const open = await this.contract.openWagers({ blockTag: head.number });
    return open.map((wager) => toWager(wager, head.timestamp)).sort((a, b) => Number(a.id - b.id));
  }

  /** The ids of the signer's open wagers in one game, to pick up after a crash or a reload. */
  async unfinished(game: HouseGame): Promise<bigint[]> {
    const open = await this.openWagers();
    return open.filter((wager) => wager.game === game && wager.player === this.player).map(({ id }) => id);
  }

  /** A wager, open or settled, with all that has happened to it. */
  wager(id: bigint): Promise<WagerHistory> {
    return this.read(async (at, head) => {
      const topics = [WAGER_EVENTS.map((name) => this.contract.interface.getEvent(name).topicHash), toBeHex(id, 32)];
      const events = await this.events({ topics, fromBlock: Number(id / SEATS), toBlock: head.number });
      const find = (name: string): GameEvent | undefined => events.find((event) => event.name === name);
      const opened = find("WagerOpened");
      if (!opened) throw new InputError(`There is no wager ${id}.`);
      const { game, player, stake } = opened.args;
      const wager: Wager = find("WagerSettled")
        ? { id, game: GAMES[Number(game)] as HouseGame, player, stake, status: "settled" }
        : toWager(await this.contract.openWager(id, at), head.timestamp);
      const missed = wager.status === "missed" || find("AnswerMissed") !== undefined;
      return { ...wager, missed, answer: find("Answered")?.args.value, events };
    });
  }

  /** Resolves once the house has answered the wager, or has missed its time. */
  async untilAnswered(id: bigint, options: { signal?: AbortSignal; onWait?(wager: Wager): void } = {}): Promise<void> {
    for (;;) {
      options.signal?.throwIfAborted();
      const wager = await this.wager(id).catch((error) => {
        if (error?.code !== "chain_unreachable") throw error;
      });
      if (wager && wager.status !== "awaiting-answer") return;
      if (wager) options.onWait?.(wager);
      await pause(this.pollMs, options.signal);
    }
  }

  /** Settles a decided or missed wager, which credits its winnings. It does nothing if someone else was first. */
  async claim(id: bigint): Promise<void> {
    await this.send(this.contract.settle.populateTransaction(id)).catch(async (error) => {
      const lostRace = error instanceof ContractError && error.errorName === "WagerNotOpen";
      if (!lostRace || (await this.wager(id)).status !== "settled") throw error;
    });
  }

  fund(amount: bigint): Promise<TransactionReceipt> {
    return this.send(this.contract.fund.populateTransaction({ value: amount }));
  }

  /**
   * Sends a transaction that opens a wager, and returns its id. An id names a block and a seat, which a reorg can give
   * to another player, so this waits for confirmations. The house answers no sooner anyway.
   */
  protected async open(transaction: Promise<ContractTransaction>, { signal }: OpenOptions = {}): Promise<bigint> {
    const receipt = await confirmedReceipt(this, await this.send(transaction), signal);
    return this.eventsIn(receipt).find(({ name }) => name === "WagerOpened")?.args.id;
  }

  protected async wagerOfGame(game: HouseGame, id: bigint): Promise<WagerHistory> {
    const wager = await this.wager(id);
    if (wager.game !== game) throw new InputError(`Wager ${id} is a game of ${wager.game}, not of ${game}.`);
    return wager;
  }
}

function toWager({ id, status: index, wager }: House.OpenWagerStructOutput, now: number): Wager {
  const status = OPEN_STATUSES[Number(index)] as WagerStatus;
  const deadline = Number(wager.deadline);
  return {
    id,
    game: GAMES[Number(wager.game)] as HouseGame,
    player: wager.player,
    stake: wager.stake,
    status,
    ...(status.startsWith("awaiting") && { deadline, secondsLeft: deadline - now }),
    ...(status === "awaiting-answer" && { requestBlock: Number(wager.requestBlock) }),
  };
}

import {
  type BaseContract,
  getAddress,
  isAddress,
  type TransactionReceipt,
  type TransactionRequest,
  ZeroAddress,
} from "ethers";
import type { Duels } from "../../generated/contracts/Duels.js";
import { InputError, RuleError, SheepskinError } from "../../prover/errors.js";
import { type LoopOptions, runSteps, type Step } from "./bot-loop.js";
import { type BlockHeader, pause } from "./chain.js";
import { ContractError, type ErrorSentences } from "./chain-errors.js";
import type { ClientOptions } from "./contract-client.js";
import { CreditClient } from "./credit-client.js";
import { DUEL_ERRORS, type Duel, type PlayerRecord, readRecord } from "./duel.js";
import { DEFAULT_LIMIT, DuelSearch, type Page, type Sought } from "./duel-search.js";

export interface OfferOptions {
  /** The only address that may join. */
  invited?: string | undefined;
  /** Seconds until the offer lapses. Stay until then, or cancel: a join starts your clock. Default: half an hour. */
  expiresIn?: number | undefined;
}

export interface FinishOptions<State> extends LoopOptions {
  /** Hears of the game after each look at the chain. */
  onUpdate?: ((game: State) => void) | undefined;
}

const DEFAULT_LIFETIME = 1800;
/** The contract's `LONGEST_WAIT`. */
const LONGEST_LIFETIME = 7 * 24 * 3600;

const isNoSuchGame = (error: unknown): boolean => error instanceof ContractError && error.errorName === "NoSuchGame";

/** Reads an address in any case, and refuses one whose mixed case shows a typing error. */
export function parseAddress(text: string): string {
  if (!isAddress(text.trim())) throw new InputError("That is not an address, or one of its characters is wrong.");
  return getAddress(text.trim());
}

/** The client of a contract that inherits contracts/common/Duels.sol. `Summary` is what its lists hold. */
export abstract class DuelClient<C extends BaseContract, Summary extends Duel> extends CreditClient<C> {
  readonly #duels: Duels;
  readonly #search: DuelSearch;
  /** The hash of the transaction that took each seat, by the id that its first receipt gave. */
  readonly #seatings = new Map<bigint, string>();

  constructor(name: string, options: ClientOptions, sentences: ErrorSentences) {
    super(name, options, { ...DUEL_ERRORS, ...sentences });
    this.#duels = this.contract as BaseContract as Duels;
    this.#search = new DuelSearch(this.#duels);
  }

  /** `secretMissing`: this account needs a secret for the game, and the store does not hold it. */
  abstract game(id: bigint): Promise<Summary & { secretMissing: boolean }>;

  /** Makes the move that is due and needs no choice, if it is safe to, and says whether it did. It never waits. */
  abstract advance(id: bigint): Promise<boolean>;

  /** Makes every move of a game that needs no choice, until it is over or `signal` aborts. */
  tend(id: bigint, options: LoopOptions): Promise<void> {
    const step = async (): Promise<Step> =>
      (await this.advance(id)) ? "acted" : (await this.game(id)).over ? "done" : "waiting";
    return runSteps(this, step, options);
  }

  /** Every game that this account has a seat in and that is not over: what to pick up after a crash or a reload. */
  unfinished(): Promise<Summary[]> {
    return this.#find(this.player, "unfinished", { limit: Number.POSITIVE_INFINITY });
  }

  /** Waiting games that only this account may join. */
  invitations(page?: Page): Promise<Summary[]> {
    return this.#find(this.player, "invited", page);
  }

  /** Other players' waiting games that anyone may join. */
  openGames(page?: Page): Promise<Summary[]> {
    return this.#find(this.player, "open", page);
  }

  async gamesOf(player: string = this.player, page?: Page): Promise<Summary[]> {
    return this.#find(parseAddress(player), "seated", page);
  }

  recentGames({ limit = DEFAULT_LIMIT, before }: Page = {}): Promise<Summary[]> {
    return this.read(async (at, head) => {
      const count = await this.#duels.gameCount(at);
      const newest = before !== undefined && before <= count ? before - 1n : count;
      const ids = Array.from({ length: Math.min(limit, Number(newest)) }, (_, index) => newest - BigInt(index));
      return Promise.all(ids.map((id) => this.summaryAt(id, head)));
    });
  }

  async recordOf(player: string = this.player): Promise<PlayerRecord> {
    const address = parseAddress(player);
    return readRecord(await this.read((at) => this.#duels.recordOf(address, at)));
  }

  /** Takes back a game that nobody has joined. The stake is credited. */
  async cancel(id: bigint): Promise<void> {
    await this.send(this.#duels.cancel.populateTransaction(id));
  }

  /** Ends a game whose deadline has passed. Anyone may. */
  async claimTimeout(id: bigint): Promise<void> {
    await this.send(this.#duels.claimTimeout.populateTransaction(id));
  }

  protected abstract summaryAt(id: bigint, block: BlockHeader): Promise<Summary>;

  /** The `invited` and `expiry` arguments of a new game. */
  protected async offer({ invited, expiresIn = DEFAULT_LIFETIME }: OfferOptions): Promise<[string, number]> {
    if (!Number.isInteger(expiresIn) || expiresIn < 1 || expiresIn > LONGEST_LIFETIME) {
      throw new InputError("A game must expire after a whole number of seconds, and within a week.");
    }
    // An idle chain's newest block may be old.
    const now = Math.max((await this.head()).timestamp, Math.floor(Date.now() / 1000));
    return [invited === undefined ? ZeroAddress : parseAddress(invited), now + expiresIn];
  }

  /** Sends what `commit` makes under this account's next context, and returns the id of the game that it sat in. */
  protected async takeSeat(commit: (context: bigint) => Promise<TransactionRequest>): Promise<bigint> {
    const nextContext = (): Promise<bigint> => this.read((at) => this.#duels.nextContext(this.player, at));
    for (;;) {
      const context = await nextContext();
      try {
        const receipt = await this.send(commit(context));
        const id = this.#gameIn(receipt);
        this.#seatings.set(id, receipt.hash);
        return id;
      } catch (error) {
        // Another call or client of this account may have spent the context first.
        if (!(error instanceof ContractError) || (await nextContext()) === context) throw error;
      }
    }
  }

  /**
   * Invites the opponent of a game that is over to another on the same terms, or accepts their invitation. When both
   * ask at once, the later offer gives way to the earlier.
   */
  protected async rematch(
    last: Summary,
    seat: {
      create(invited: string): Promise<bigint>;
      join(id: bigint): Promise<unknown>;
      suits?(offer: Summary): boolean;
    },
  ): Promise<bigint> {
    if (!last.over || !last.opponent) throw new RuleError(`Game ${last.id} is not one that you have played out.`);
    const theirOffer = async (before?: bigint): Promise<bigint | undefined> =>
      (await this.invitations({ before })).find(
        (offer) => offer.players[0] === last.opponent && offer.stake === last.stake && (seat.suits?.(offer) ?? true),
      )?.id;

    let theirs = await theirOffer();
    if (theirs === undefined) {
      const ours = await seat.create(last.opponent);
      try {
        theirs = await theirOffer(ours);
        if (theirs === undefined) return ours;
        await this.cancel(ours);
      } catch {
        // Ours still holds the stake, and they may have joined it. Unless the caller plays it, it is lost on time.
        return ours;
      }
    }
    await seat.join(theirs);
    return theirs;
  }

  /**
   * Whether the game stood as it does now, by `fingerprint`, enough blocks ago. Until then a reorg could let the other
   * side choose again, knowing what we revealed.
   */
  protected async isConfirmed(game: Summary, fingerprint: (game: Summary) => string): Promise<boolean> {
    if (this.confirmations === 0) return true;
    const block = { ...game.block, number: this.confirmedBlock(game.block) };
    try {
      return fingerprint(await this.explained(() => this.summaryAt(game.id, block))) === fingerprint(game);
    } catch (error) {
      if (isNoSuchGame(error)) return false;
      throw error;
    }
  }

  /** Reads the game until it is confirmed, by `fingerprint`, and returns it as it then stands. */
  protected async untilConfirmed(id: bigint, fingerprint: (game: Summary) => string): Promise<Summary> {
    for (;;) {
      const game = await this.read((_, head) => this.summaryAt(id, head));
      if (await this.isConfirmed(game, fingerprint)) return game;
      await pause(this.pollMs);
    }
  }

  /** Calls `move` on each look at a game in play, and claims a deadline that passes, until it ends or `signal` aborts. */
  protected async playOut<State extends Summary>(
    id: bigint,
    look: (id: bigint) => Promise<State>,
    move: (game: State) => Promise<boolean>,
    options: FinishOptions<State>,
  ): Promise<State> {
    const seating = this.#seatings.get(id);
    let game: State | undefined;
    const findSeat = async (): Promise<Step> => {
      const receipt = seating ? await this.explained(() => this.provider.getTransactionReceipt(seating)) : null;
      const hasNoSeat = seating ? receipt?.status === 0 : !game;
      if (hasNoSeat) {
        game = undefined;
        return "done";
      }
      // The RPC server is behind, or a reorg has undone the transaction or given its game another id.
      if (receipt) id = this.#gameIn(receipt);
      throw new SheepskinError("chain", `The chain has yet to show your seat in game ${id}.`);
    };
    const step = async (): Promise<Step> => {
      const seen = await look(id).catch((error) => (isNoSuchGame(error) ? undefined : Promise.reject(error)));
      if (seen?.seat === undefined) return findSeat();
      game = seen;
      options.onUpdate?.(game);
      // A reorg could undo the last move, and leave the game to be lost on time.
      if (game.over) return (await this.isConfirmed(game, ({ status }) => status)) ? "done" : "waiting";
      if (game.canClaim) await this.claimTimeout(game.id);
      return game.canClaim || (await move(game)) ? "acted" : "waiting";
    };
    await runSteps(this, step, options);
    game ??= await look(id);
    if (game.seat === undefined) throw new RuleError(`You have no seat in game ${id}.`);
    return game;
  }

  #gameIn(seating: TransactionReceipt): bigint {
    return this.eventsIn(seating).find(({ name }) => name === "Committed")?.args.id;
  }

  #find(player: string, sought: Sought, page: Page = {}): Promise<Summary[]> {
    return this.read(async (_, head) => {
      const ids = await this.#search.find({ ...page, block: head, player, sought });
      return Promise.all(ids.map((id) => this.summaryAt(id, head)));
    });
  }
}

import { getAddress, Interface, isAddress, toBeHex } from "ethers";
import { PlayChips__factory } from "../../generated/contracts/factories/PlayChips__factory.js";
import type { PokerTable } from "../../generated/contracts/PokerTable.js";
import { InputError, RuleError, SheepskinError } from "../../prover/errors.js";
import { formatAmount } from "../common/amounts.js";
import { COMMON_ERRORS, explainChainError } from "../common/chain-errors.js";
import { type ClientOptions, ContractClient } from "../common/contract-client.js";
import { type HeldSeat, PokerDealerClient } from "./dealer-client.js";
import { POKER_ERRORS } from "./errors.js";
import { type PokerEvent, toPokerEvents } from "./history.js";
import { isLive, type PokerAction, type PokerTableState, type PokerToken, toTableState } from "./state.js";
import { ACTIONS } from "./table.js";
import { describeToken, tokenAt } from "./token.js";

/** Amounts are in the token's smallest unit. */
export interface PokerTableTerms {
  token: string;
  buyIn: bigint;
  bigBlind: bigint;
  seats: number;
}

/** Everything that a player does at poker tables. Seats count from 0. */
export class PokerClient extends ContractClient<PokerTable> {
  /** `dealer.credit()` and `dealer.withdraw()` are for ETH; chips go through `withdrawChips` and `leave`. */
  readonly dealer: PokerDealerClient;
  /** The address of the local chain's free token. Other chains have none. */
  readonly playChips: string | undefined;
  readonly #tokens = new Map<string, PokerToken>();
  readonly #errors: Interface;

  constructor(options: ClientOptions) {
    super("PokerTable", options);
    this.dealer = new PokerDealerClient(options);
    this.playChips = options.deployment.contracts.PlayChips?.address;
    const abi = [...this.deployed.abi, ...this.dealer.deployed.abi, ...PlayChips__factory.abi];
    this.#errors = new Interface(abi.filter(({ type }) => type === "error"));
  }

  /** A call to the table may fail inside the dealer or the token. */
  override async explained<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw explainChainError(error, this.#errors, { ...COMMON_ERRORS, ...POKER_ERRORS });
    }
  }

  table(id: bigint): Promise<PokerTableState> {
    return this.read(async (at, head) => {
      const [view, engagement, stack] = await Promise.all([
        this.contract.getTable(id, at),
        this.dealer.contract.engagementOf(id, at),
        this.contract.stackOf(id, this.player, at),
      ]);
      const token = await this.token(view.token);
      return toTableState({ id, player: this.player, head, token, view, engagement, stack });
    });
  }

  /** The newest tables first. Pass the last one's id as `before` for the next page. */
  async tables({ before, limit = 20 }: { before?: bigint; limit?: number } = {}): Promise<PokerTableState[]> {
    const newest = before === undefined ? await this.read((at) => this.contract.tableCount(at)) : before - 1n;
    const length = Math.min(limit, Number(newest));
    return Promise.all(Array.from({ length }, (_, index) => this.table(newest - BigInt(index))));
  }

  /** The tables at which the signer has a seat or chips, the latest first. */
  async myTables(): Promise<PokerTableState[]> {
    const topics = [this.contract.getEvent("BoughtIn").fragment.topicHash, null, toBeHex(this.player, 32)];
    const ids = new Set<bigint>((await this.events({ topics })).map(({ args }) => args.tableId).reverse());
    const tables = await Promise.all([...ids].map((id) => this.table(id)));
    return tables.filter(({ me, withdrawable }) => me || withdrawable > 0n);
  }

  /** What has happened at a table up to this state; by default, since its current or last hand started. */
  async history(table: PokerTableState, fromBlock: number = table.handBlock): Promise<PokerEvent[]> {
    const topics = [null, toBeHex(table.id, 32)];
    const query = { topics, fromBlock: Math.max(fromBlock, this.deployed.blockNumber), toBlock: table.blockNumber };
    const events = await Promise.all([this.events(query), this.dealer.events(query)]);
    return toPokerEvents(events.flat().sort((a, b) => a.blockNumber - b.blockNumber));
  }

  async token(address: string): Promise<PokerToken> {
    if (!isAddress(address)) throw new InputError("A token is given by its address: 0x and 40 hex digits.");
    const key = getAddress(address);
    const token = this.#tokens.get(key) ?? (await this.explained(() => describeToken(key, this.provider)));
    this.#tokens.set(key, token);
    return token;
  }

  /** What the signer holds of a token, away from the tables. */
  balanceOf(token: string): Promise<bigint> {
    return this.read((at) => tokenAt(token, this.provider).balanceOf(this.player, at));
  }

  async mintPlayChips(amount: bigint): Promise<void> {
    if (!this.playChips) throw new SheepskinError("not_local", "Only the local chain has free chips.");
    await this.send(tokenAt(this.playChips, this.provider).mint.populateTransaction(this.player, amount));
  }

  async createTable({ token, buyIn, bigBlind, seats }: PokerTableTerms): Promise<bigint> {
    const { address } = await this.token(token);
    const receipt = await this.send(this.contract.createTable.populateTransaction(buyIn, seats, bigBlind, address));
    return this.eventsIn(receipt)[0]?.args.tableId;
  }

  /** Takes a seat or adds chips, after approving exactly that amount. Play chips that are lacking are minted first. */
  async buyIn(id: bigint, amount: bigint): Promise<void> {
    const { token, buyIn, me, withdrawable } = await this.table(id);
    if (amount <= 0n) throw new InputError("The amount must be more than zero.");
    if (!me?.stack && amount + withdrawable < buyIn) {
      throw new RuleError(`The buy-in at this table is at least ${formatAmount(buyIn, token)}.`);
    }
    if (!me) await this.dealer.requireMatchingKey();
    const held = await this.balanceOf(token.address);
    if (held < amount) {
      if (token.address !== this.playChips) throw new RuleError(`You hold only ${formatAmount(held, token)}.`);
      await this.mintPlayChips(amount - held);
    }

    const contract = tokenAt(token.address, this.provider);
    const spender = this.deployed.address;
    const allowed = await this.read((at) => contract.allowance(this.player, spender, at));
    // Some tokens change an allowance only from zero.
    if (allowed < amount && allowed > 0n) await this.send(contract.approve.populateTransaction(spender, 0));
    if (allowed < amount) await this.send(contract.approve.populateTransaction(spender, amount));
    await this.send(this.contract.buyIn.populateTransaction(id, amount));
  }

  async withdrawChips(id: bigint, amount: bigint): Promise<void> {
    await this.send(this.contract.withdrawChips.populateTransaction(amount, id));
  }

  /**
   * Sits out, and takes every chip and so gives up the seat. Returns how many that was, or undefined if the signer is
   * still in a hand: then call it again once they have folded or the hand is over.
   */
  async leave(id: bigint): Promise<bigint | undefined> {
    const { me: seated } = await this.table(id);
    if (seated && !seated.sittingOut) await this.sitOut(id);
    const { me, running, withdrawable } = await this.table(id);
    if (me && running && isLive(me)) return undefined;
    if (me || withdrawable > 0n) await this.withdrawChips(id, withdrawable);
    return withdrawable;
  }

  async sitOut(id: bigint): Promise<void> {
    await this.send(this.contract.sitOut.populateTransaction(id));
  }

  /** Also calls the dealer back to a table that it released for being idle. */
  async sitIn(id: bigint): Promise<void> {
    await this.send(this.contract.sitIn.populateTransaction(id));
  }

  /** Starts a hand and pays its fee, which `dealer.handFee` gives. */
  async startHand(id: bigint): Promise<void> {
    const { seats } = await this.table(id);
    const value = await this.dealer.handFee(seats.filter((seat) => seat && !seat.sittingOut).length);
    await this.send(this.contract.startHand.populateTransaction(id, { value }));
  }

  /** Plays the signer's turn in the state that they saw, so that a call is for the amount that they were shown. */
  async act(table: PokerTableState, action: PokerAction): Promise<void> {
    const index = ACTIONS.indexOf(action.type);
    if (index < 0) throw new InputError(`An action is one of ${ACTIONS.join(", ")}.`);
    const call = table.options?.call;
    if (action.type === "call" && !call) throw new RuleError("There is no bet for you to call.");
    const amount = action.type === "raise" ? action.to : action.type === "call" ? call?.to : 0n;
    await this.send(this.contract.playHand.populateTransaction(table.id, index, amount ?? 0n));
  }

  /** Once the clock is overdue: checks or folds for the late player, or voids the hand if the dealer is late. */
  async enforceDeadline(id: bigint): Promise<void> {
    await this.send(this.contract.enforceDeadline.populateTransaction(id));
  }

  /**
   * The signer's cards in this state's hand, such as `["As", "Td"]`, or undefined if they have none yet. The first
   * call for a hand asks for a signature.
   */
  async holeCards(table: PokerTableState): Promise<string[] | undefined> {
    const undealt = ["awaitingDeal", "closed"].includes(table.phase);
    return undealt || !table.me || table.me.status === "out" ? undefined : this.dealer.holeCards(heldIn(table));
  }

  /** Shows one card or both of this state's hand, once it is over. The next hand may have been dealt since. */
  async showCards(table: PokerTableState, show: [boolean, boolean]): Promise<void> {
    await this.dealer.showCards(heldIn(table), show);
  }
}

function heldIn({ id, hand, handBlock, me }: PokerTableState): HeldSeat {
  if (!me || me.status === "out") throw new RuleError("You were not dealt into that hand.");
  return { tableId: id, hand, seat: me.seat, fromBlock: handBlock };
}

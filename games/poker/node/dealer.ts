import type { PokerTable } from "../../../generated/contracts/PokerTable.js";
import { type ClientOptions, toProofStruct } from "../../common/contract-client.js";
import type { Duty, KeeperView } from "../../common/node/keeper/duty.js";
import { PokerClient } from "../client.js";
import {
  boardSlot,
  DEAL_PURPOSE,
  type DealSource,
  type DealtSlot,
  dealHand,
  dealId,
  encodeDeal,
  seatsHash,
  toDeal,
} from "../deal.js";
import type { PokerDealerClient } from "../dealer-client.js";
import { phaseOf, seatsIn, streetOf } from "../table.js";
import { WaitingTables } from "./waiting-tables.js";

export interface DealerSettings {
  /** How many tables it keeps a bond on. With 0, it lets each hand finish and then takes its bonds back. */
  maxTables: number;
  /** Where players reach its cards route, once that is up. It accepts no table before this is on chain. */
  url(): string | undefined;
}

/** How long a table keeps its dealer without a hand: in general, and when another table is waiting for the place. */
const IDLE_SECONDS = { roomToSpare: 30 * 60, full: 3 * 60 };
/** Players enforce each other's clocks. The dealer does it, at its own cost, only to free its bond when they do not. */
const ABANDONED_SECONDS = 5 * 60;
const DEALING = 1n;

interface Engaged {
  id: bigint;
  hand: PokerTable.TableViewStructOutput["hand"];
  dealing: boolean;
  requestBlock: number;
  /** When it was accepted, or about when its last hand ended. */
  activeAt: number;
}

/** Works out from the chain what the dealer has to do. */
export class Dealer {
  readonly tables: PokerClient;
  readonly client: PokerDealerClient;
  readonly #settings: DealerSettings;
  readonly #waiting: WaitingTables;

  constructor(options: ClientOptions, settings: DealerSettings) {
    this.tables = new PokerClient(options);
    this.client = this.tables.dealer;
    this.#settings = settings;
    this.#waiting = new WaitingTables(this.tables);
  }

  async duties(view: KeeperView): Promise<Duty[]> {
    const ids = await this.client.contract.acceptedTables(view.at);
    const engaged = await Promise.all([...ids].map((id) => this.#read(id, view)));
    engaged.sort((a, b) => Number(a.hand.deadline - b.hand.deadline));
    const cards = (await Promise.all(engaged.map((table) => this.#cardDuties(table, view)))).flat();
    // Cards are owed against a bond, so nothing else may hold them up.
    if (cards.length > 0) return cards;
    return [...this.#clockDuties(engaged, view), ...(await this.#engagementDuties(engaged, view))];
  }

  /** What decides the cards of a table's current or last hand. */
  async sourceOf(id: bigint, view: KeeperView): Promise<DealSource> {
    const { hand, requestBlock } = await this.#read(id, view);
    return {
      secret: view.secret,
      seed: await view.seedOf(DEAL_PURPOSE, dealId(id, hand.number), requestBlock),
      context: await this.client.contract.contextOf(id, hand.number, 0, view.at),
    };
  }

  async #read(id: bigint, { at }: KeeperView): Promise<Engaged> {
    const [{ hand }, { service, requestBlock, acceptedAt }] = await Promise.all([
      this.tables.contract.getTable(id, at),
      this.client.contract.engagementOf(id, at),
    ]);
    const activeAt = Math.max(Number(acceptedAt), Number(hand.deadline));
    return { id, hand, dealing: service === DEALING, requestBlock: Number(requestBlock), activeAt };
  }

  async #cardDuties(table: Engaged, view: KeeperView): Promise<Duty[]> {
    const { id, hand } = table;
    const phase = phaseOf(hand.phase);
    if (!phase.startsWith("awaiting") || view.head.timestamp > hand.deadline) return [];
    const { contract } = this.client;
    const where = `hand ${hand.number} at table ${id}`;

    if (phase === "awaitingDeal") {
      const prepare: Duty["prepare"] = async () => {
        const { input, deal, digest } = encodeDeal(await this.sourceOf(id, view));
        const proof = toProofStruct(await this.client.prove("pokerDeal", input));
        return contract.dealCards.populateTransaction(id, deal, digest, proof);
      };
      // Players ask for their cards as soon as the deal is posted, so the wait for the block is on the dealer's clock.
      return [{ name: `deal ${where}`, after: table.requestBlock, prepare }];
    }

    if (!(await this.#bettingIsFinal(table, view))) return [];
    const street = streetOf(hand.street);
    const prepare: Duty["prepare"] = async () => {
      const slots = dealHand(await this.sourceOf(id, view));
      const deal = toDeal(slots);
      if (phase === "awaitingShowdown") {
        const openings = seatsIn(hand.live).map((seat) => slots[seat] as DealtSlot & { cards: [number, number] });
        return contract.showdown.populateTransaction(id, deal, openings);
      }
      const { cards, salt } = slots[boardSlot(street)] as DealtSlot;
      return contract.dealCommunityCards.populateTransaction(id, seatsHash(deal), deal.board, cards, salt);
    };
    return [{ name: `${phase === "awaitingBoard" ? `open the ${street}` : "run the showdown"} of ${where}`, prepare }];
  }

  /** A reorg must not hand back a turn to a player who has seen the cards that follow it. */
  async #bettingIsFinal({ id, hand }: Engaged, { head }: KeeperView): Promise<boolean> {
    if (this.client.confirmations === 0) return true;
    const then = await this.tables.contract.progressOf(id, { blockTag: this.tables.confirmedBlock(head) });
    return [hand.number, hand.phase, hand.street, hand.live].every((value, index) => value === then[index]);
  }

  #clockDuties(engaged: Engaged[], { head }: KeeperView): Duty[] {
    return engaged
      .filter(({ hand }) => phaseOf(hand.phase) === "betting")
      .filter(({ hand }) => head.timestamp > Number(hand.deadline) + ABANDONED_SECONDS)
      .map(({ id }) => ({
        name: `enforce the clock at table ${id}`,
        prepare: () => this.tables.contract.enforceDeadline.populateTransaction(id),
      }));
  }

  async #engagementDuties(engaged: Engaged[], view: KeeperView): Promise<Duty[]> {
    const { contract } = this.client;
    const { maxTables } = this.#settings;
    const url = this.#settings.url();
    if (url === undefined) return [];
    if (url !== (await contract.url(view.at))) {
      return [{ name: `publish ${url}`, prepare: () => contract.publishUrl.populateTransaction(url) }];
    }

    const waiting = maxTables > 0 ? await this.#waiting.next(view.head) : undefined;
    const full = engaged.length >= maxTables;
    const idleSeconds = full && waiting !== undefined ? IDLE_SECONDS.full : IDLE_SECONDS.roomToSpare;
    const kept = engaged.filter(({ dealing }) => dealing).slice(0, maxTables);
    const duties: Duty[] = engaged
      .filter((table) => {
        const idle = phaseOf(table.hand.phase) === "idle";
        if (!kept.includes(table)) return idle || table.dealing;
        return idle && view.head.timestamp > table.activeAt + idleSeconds;
      })
      .map(({ id }) => ({ name: `release table ${id}`, prepare: () => contract.releaseTable.populateTransaction(id) }));
    if (waiting !== undefined && !full) duties.push(this.#acceptDuty(waiting, view));
    return duties;
  }

  /** It keeps as much again as the bond, since a dealer that cannot pay for gas loses every bond that it has. */
  #acceptDuty(id: bigint, { at }: KeeperView): Duty {
    const { contract, provider, player } = this.client;
    const prepare: Duty["prepare"] = async () => {
      const [value, balance] = await Promise.all([contract.MIN_BOND(at), provider.getBalance(player, at.blockTag)]);
      if (balance < 2n * value) throw new Error(`${player} needs twice the bond in ETH`);
      return contract.acceptTable.populateTransaction(id, { value });
    };
    return { name: `accept table ${id}`, prepare };
  }
}

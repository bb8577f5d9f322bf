import type { PokerTable } from "../../../generated/contracts/PokerTable.js";
import { type BlockHeader, readBlock } from "../../common/chain.js";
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
/** Players enforce the clock. The dealer does it, at its own cost, only to be free of a table when they do not. */
const ABANDONED_SECONDS = 5 * 60;
/** The most of the time for cards that confirmations may take. The rest is for proving, mining and one resend. */
const CONFIRMING_SHARE = 2 / 3;
/** The chain's pace is measured over this many blocks. */
const PACE_BLOCKS = 100;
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
    // Players can see to it that cards are always due, so leaving a table must not wait for a lull.
    const kept = engaged.filter(({ dealing }) => dealing).slice(0, this.#settings.maxTables);
    const leaving = engaged.filter((table) => !kept.includes(table) && (table.dealing || isIdle(table)));
    const duties = [...cards, ...this.#clockDuties(engaged, view), ...leaving.map(({ id }) => this.#releaseDuty(id))];
    // Cards are owed against a bond, so no further reading may hold them up.
    if (cards.length > 0) return duties;
    return [...duties, ...(await this.#engagementDuties(kept, engaged.length, view))];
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
      .filter((table) => !isIdle(table))
      .filter(({ hand }) => head.timestamp > Number(hand.deadline) + ABANDONED_SECONDS)
      .map(({ id }) => ({
        name: `enforce the clock at table ${id}`,
        prepare: () => this.tables.contract.enforceDeadline.populateTransaction(id),
      }));
  }

  async #engagementDuties(kept: Engaged[], bonds: number, view: KeeperView): Promise<Duty[]> {
    const { contract } = this.client;
    const { maxTables } = this.#settings;
    const url = this.#settings.url();
    if (url === undefined) return [];
    if (url !== (await contract.url(view.at))) {
      return [{ name: `publish ${url}`, prepare: () => contract.publishUrl.populateTransaction(url) }];
    }

    const waiting = maxTables > 0 ? await this.#waiting.next(view.head) : undefined;
    const full = bonds >= maxTables;
    const idleSeconds = full && waiting !== undefined ? IDLE_SECONDS.full : IDLE_SECONDS.roomToSpare;
    const duties = kept
      .filter((table) => isIdle(table) && view.head.timestamp > table.activeAt + idleSeconds)
      .map(({ id }) => this.#releaseDuty(id));
    if (waiting !== undefined && !full) duties.push(this.#acceptDuty(waiting, view));
    return duties;
  }

  #releaseDuty(id: bigint): Duty {
    return { name: `release table ${id}`, prepare: () => this.client.contract.releaseTable.populateTransaction(id) };
  }

  /** It keeps as much again as the bond, since a dealer that cannot pay for gas loses every bond that it has. */
  #acceptDuty(id: bigint, { at, head }: KeeperView): Duty {
    const { contract, provider, player } = this.client;
    const prepare: Duty["prepare"] = async () => {
      const [value, balance] = await Promise.all([contract.MIN_BOND(at), provider.getBalance(player, at.blockTag)]);
      if (balance < 2n * value) throw new Error(`${player} needs twice the bond in ETH`);
      await this.#requireTimeToDeal(head);
      return contract.acceptTable.populateTransaction(id, { value });
    };
    return { name: `accept table ${id}`, prepare };
  }

  /** Otherwise the first player to start a hand would get the bond. */
  async #requireTimeToDeal(head: BlockHeader): Promise<void> {
    const { confirmations, provider } = this.client;
    if (confirmations === 0) return;
    // The first block of all may bear any time.
    const past = (await readBlock(provider, Math.max(head.number - PACE_BLOCKS, 1))) as BlockHeader;
    const seconds = Math.ceil((confirmations * (head.timestamp - past.timestamp)) / (head.number - past.number));
    const allowed = Number(await this.tables.contract.DEAL_SECONDS());
    if (seconds <= CONFIRMING_SHARE * allowed) return;
    throw new Error(
      `${confirmations} confirmations take about ${seconds} s here, and cards are due in ${allowed} s. ` +
        "Lower --confirmations, or deploy with a longer dealSeconds.",
    );
  }
}

function isIdle({ hand }: Engaged): boolean {
  return phaseOf(hand.phase) === "idle";
}

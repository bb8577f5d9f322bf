import { toBeHex, toQuantity } from "ethers";
import type { PokerDealer } from "../../generated/contracts/PokerDealer.js";
import { RuleError, SheepskinError } from "../../prover/errors.js";
import { type ClientOptions, toProofStruct } from "../common/contract-client.js";
import { CreditClient } from "../common/credit-client.js";
import {
  type CardAnswer,
  cardsUrl,
  LONGEST_REQUEST_SECONDS,
  type SignedCardRequest,
  typedCardRequest,
} from "./card-request.js";
import { parseCard } from "./cards.js";
import type { Deal } from "./deal.js";
import { POKER_ERRORS } from "./errors.js";
import { encodeHoleCards, HIDDEN_CARD } from "./hole-cards.js";

/** One seat in one hand. */
export interface HeldSeat {
  tableId: bigint;
  hand: number;
  seat: number;
  /** A block no later than the deal, which saves searching from the deployment. */
  fromBlock?: number | undefined;
}

interface Holding {
  cards: string[];
  salt: string;
  context: bigint;
  deal: Deal;
}

const DEALER_TIMEOUT_MS = 15_000;

/** A player's side of the dealer contract. Its credit is ETH: change from fees, and shares of a forfeited bond. */
export class PokerDealerClient extends CreditClient<PokerDealer> {
  constructor(options: ClientOptions) {
    super("PokerDealer", options, POKER_ERRORS);
  }

  /** The wei to send with a new hand. It allows for a rising base fee; what is not needed is credited back. */
  handFee(players: number): Promise<bigint> {
    return this.read(async (at) => {
      const block = await this.provider.send("eth_getBlockByNumber", [toQuantity(at.blockTag), false]);
      const price = await this.contract.prepaidGasPrice((BigInt(block.baseFeePerGas ?? 0) * 3n) / 2n, at);
      return price * (await this.contract.handGas(players, at));
    });
  }

  /** Throws unless the chain accepts this client's proofs, without which the player could not show their cards. */
  async requireMatchingKey(): Promise<void> {
    const { input } = encodeHoleCards({ context: 0, cards: ["As", "Td"] });
    const verifier = await this.read((at) => this.contract.HOLE_CARDS_VERIFIER(at));
    await this.requireVerifierAccepts(verifier, "pokerHoleCards", await this.prove("pokerHoleCards", input));
  }

  /** The signer's cards, from the store or else from the dealer, and checked against the chain. */
  async holeCards(held: HeldSeat): Promise<string[]> {
    return (await this.#holding(held)).cards;
  }

  /** Shows everyone the cards marked true, with a proof that says nothing about the other. */
  async showCards(held: HeldSeat, show: [boolean, boolean]): Promise<void> {
    const { cards, salt, context, deal } = await this.#holding(held);
    const { input } = encodeHoleCards({ context, cards, salt, show });
    const proof = toProofStruct(await this.prove("pokerHoleCards", input));
    const shown = cards.map((card, index) => (show[index] ? parseCard(card) : HIDDEN_CARD)) as [number, number];
    const { tableId, hand, seat } = held;
    await this.send(this.contract.showCards.populateTransaction(tableId, hand, seat, deal, shown, proof));
  }

  async #holding(held: HeldSeat): Promise<Holding> {
    const { tableId, hand, seat, fromBlock = this.deployed.blockNumber } = held;
    const topics = [this.contract.getEvent("CardsDealt").fragment.topicHash, toBeHex(tableId, 32), toBeHex(hand, 32)];
    const [dealt] = await this.events({ topics, fromBlock });
    if (!dealt) throw new RuleError(`Hand ${hand} at table ${tableId} has not been dealt.`);
    const deal = { seats: [...dealt.args.deal.seats], board: [...dealt.args.deal.board] } as Deal;
    const commitment = deal.seats[seat] as bigint;
    const context = await this.read((at) => this.contract.contextOf(tableId, hand, seat, at));

    const stored = await this.secretOf(commitment).catch((error) => {
      if (error?.code !== "secret_missing") throw error;
    });
    const { cards, salt } = stored ? { cards: stored.cards?.split(" "), salt: stored.salt } : await this.#ask(held);
    if (!cards || !salt || !opens(commitment, context, cards, salt)) {
      throw new SheepskinError("wrong_cards", "These cards are not the ones that the dealer committed to on chain.");
    }
    if (!stored) await this.keepSecret(commitment, { cards: cards.join(" "), salt });
    return { cards, salt, context, deal };
  }

  async #ask({ tableId, hand }: HeldSeat): Promise<Partial<CardAnswer>> {
    const { deployment, signer } = this.options;
    const { published, now } = await this.read(async (at, head) => ({
      published: await this.contract.url(at),
      now: head.timestamp,
    }));
    if (!published) throw new SheepskinError("dealer_unreachable", "The dealer has published no URL.");
    const url = cardsUrl(published, deployment.chainId);
    const request = { tableId: String(tableId), hand, expiry: now + LONGEST_REQUEST_SECONDS / 2 };
    const typed = typedCardRequest(deployment.chainId, this.deployed.address, request);
    const signature = await this.explained(() => signer.signTypedData(...typed));

    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ...request, player: this.player, signature } satisfies SignedCardRequest),
      redirect: "error",
      signal: AbortSignal.timeout(DEALER_TIMEOUT_MS),
    }).catch((cause) => {
      throw new SheepskinError("dealer_unreachable", `The dealer is not answering at ${url.host}.`, { cause });
    });
    const answer = Object(await response.json().catch(() => undefined));
    if (response.ok) return answer;
    const reason = String(answer.error?.message ?? `HTTP ${response.status}`).slice(0, 200);
    throw new SheepskinError("dealer_refused", `The dealer gave no cards: ${reason}`);
  }
}

function opens(commitment: bigint, context: bigint, cards: string[], salt: string): boolean {
  try {
    return encodeHoleCards({ context, cards, salt }).commitment === commitment;
  } catch (error) {
    if (error instanceof SheepskinError) return false;
    throw error;
  }
}

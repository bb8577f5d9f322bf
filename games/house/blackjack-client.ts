import { InputError } from "../../prover/errors.js";
import {
  applyAnswer,
  BLACKJACK_MOVES,
  type BlackjackHand,
  type BlackjackMove,
  type BlackjackOutcome,
  bestBlackjackPayout,
  blackjackOutcome,
  blackjackPayout,
  handStake,
  insurancePrice,
  legalMoves,
  mayInsure,
  shoeOf,
} from "./blackjack-rules.js";
import { HouseClient, MISSED_ANSWER, type OpenOptions, type WagerHistory } from "./house-client.js";

export type BlackjackEnding = BlackjackOutcome | "missed" | "forfeited";

export const BLACKJACK_ENDINGS: Record<BlackjackEnding, string> = {
  natural: "Blackjack!",
  win: "You beat the dealer.",
  push: "A tie.",
  "split-tie": "Your second hand ties, which returns one stake.",
  lose: "The dealer wins.",
  bust: "Bust.",
  "dealer-natural": "The dealer has blackjack, which takes only your first bet.",
  forfeited: "Your time ran out, which forfeits the hand.",
  missed: MISSED_ANSWER,
};

export interface BlackjackState extends WagerHistory {
  /** The cards so far. There are none until the deal is answered. */
  hand: BlackjackHand | undefined;
  /** The move that the house has not answered. */
  pendingMove: BlackjackMove | undefined;
  /** Empty unless it is the player's turn. */
  legalMoves: BlackjackMove[];
  mayInsure: boolean;
  /** All that the player has put up, without fees. */
  staked: bigint;
  /** Once the hand has ended: how, and all that it returns. */
  result: { outcome: BlackjackEnding; payout: bigint } | undefined;
}

export class BlackjackClient extends HouseClient {
  /** Bets wei on a new hand, and returns the wager's id. */
  async deal(bet: bigint, options?: OpenOptions): Promise<bigint> {
    return this.open(this.contract.deal.populateTransaction(bet, { value: bet + (await this.fees()).wager }), options);
  }

  /** @param seen The state that the player chose from. If the hand has moved on since, the move is refused. */
  async play(seen: BlackjackState, move: BlackjackMove): Promise<void> {
    if (!BLACKJACK_MOVES.includes(move)) throw new InputError(`A move is one of ${BLACKJACK_MOVES.join(", ")}.`);
    const value = handStake([move], seen.stake) - seen.stake + (await this.fees()).move;
    const [moves, index] = [seen.hand?.moves.length ?? 0, BLACKJACK_MOVES.indexOf(move) + 1];
    await this.send(this.contract.play.populateTransaction(seen.id, moves, index, { value }));
  }

  async insure({ id, stake }: BlackjackState): Promise<void> {
    await this.send(this.contract.insure.populateTransaction(id, { value: insurancePrice(stake) }));
  }

  /** Replays the hand's events through the rules. */
  async state(id: bigint): Promise<BlackjackState> {
    const wager = await this.wagerOfGame("blackjack", id);
    let hand: BlackjackHand | undefined;
    let move: BlackjackMove | undefined;
    for (const { name, args } of wager.events) {
      if (name === "Insured" && hand) hand = { ...hand, insured: true };
      if (name === "Moved") move = BLACKJACK_MOVES[Number(args.move) - 1];
      if (name === "Answered") {
        hand = applyAnswer(hand && move && { hand, move }, shoeOf(args.value));
        move = undefined;
      }
    }

    const { stake, status } = wager;
    const inPlay = status === "awaiting-player" ? hand : undefined;
    const moves = [...(hand?.moves ?? []), ...(move ? [move] : [])];
    return {
      ...wager,
      hand,
      pendingMove: move,
      legalMoves: inPlay ? legalMoves(inPlay) : [],
      mayInsure: inPlay ? mayInsure(inPlay) : false,
      staked: handStake(moves, stake) + (hand?.insured ? insurancePrice(stake) : 0n),
      result: resultOf(wager, hand, move),
    };
  }
}

function resultOf(wager: WagerHistory, hand?: BlackjackHand, move?: BlackjackMove): BlackjackState["result"] {
  const { missed, stake, status } = wager;
  if (missed) return { outcome: "missed", payout: bestBlackjackPayout(hand && move && { hand, move }, stake) };
  if (hand?.over) return { outcome: blackjackOutcome(hand), payout: blackjackPayout(hand, stake) };
  return status.startsWith("awaiting") ? undefined : { outcome: "forfeited", payout: 0n };
}

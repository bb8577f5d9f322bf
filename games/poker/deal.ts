// What circuits/pokerDeal.circom proves, in plain TypeScript.
import { solidityPackedKeccak256 } from "ethers";
import { poseidon15 } from "poseidon-lite/poseidon15";
import { randomScalar, SCALAR_MODULUS } from "../../prover/groth16/bn254.js";
import { commit } from "../common/commitment.js";
import { keeperValue, secretCommitment } from "../common/keeper-value.js";
import { DECK_SIZE } from "./cards.js";
import { MAX_SEATS, type PokerStreet, STREETS } from "./table.js";

/** The purpose and the id from which the dealer contract derives a hand's seed. */
export const DEAL_PURPOSE = "poker deal";
export const dealId = (tableId: bigint, hand: bigint | number): bigint => (tableId << 32n) | BigInt(hand);

export const boardSlot = (street: PokerStreet): number => MAX_SEATS + STREETS.indexOf(street) - 1;

/** Two cards for each seat, then the flop, the turn and the river. */
const SLOT_SIZES = [...Array<number>(MAX_SEATS).fill(2), 3, 1, 1];
const CARDS_DEALT = 2 * MAX_SEATS + 5;

export interface DealSource {
  secret: bigint;
  seed: bigint;
  /** That of slot 0, from the dealer contract's `contextOf`. */
  context: bigint;
}

export interface DealtSlot {
  cards: number[];
  salt: bigint;
  commitment: bigint;
}

/** A hand's commitments, as the dealer contract takes them. */
export interface Deal {
  seats: bigint[];
  board: [flop: bigint, turn: bigint, river: bigint];
}

export interface Shuffle {
  cards: number[];
  draws: number[];
  quotient: bigint;
}

/** The input signals of `pokerDeal`. */
export interface DealInput {
  secretCommitment: string;
  seed: string;
  context: string;
  challenge: string;
  secret: string;
  draws: number[];
  quotient: string;
  salts: string[];
}

/** The first 23 cards of the Fisher-Yates shuffle whose draws are the low digits of `value`. */
export function shuffle(value: bigint): Shuffle {
  const deck = Array.from({ length: DECK_SIZE }, (_, card) => card);
  const draws: number[] = [];
  let quotient = value;
  for (let place = 0; place < CARDS_DEALT; place++) {
    const choices = BigInt(DECK_SIZE - place);
    const draw = Number(quotient % choices);
    quotient /= choices;
    draws.push(draw);
    [deck[place], deck[place + draw]] = [deck[place + draw] as number, deck[place] as number];
  }
  return { cards: deck.slice(0, CARDS_DEALT), draws, quotient };
}

/** The twelve slots of a hand. Nothing is random here, so a dealer that restarts finds the same ones. */
export function dealHand(source: DealSource): DealtSlot[] {
  return commitCards(source, shuffle(keeperValue(source.secret, source.seed)).cards);
}

export function commitCards({ secret, seed, context }: DealSource, cards: number[]): DealtSlot[] {
  const undealt = [...cards];
  return SLOT_SIZES.map((size, slot) => {
    const held = undealt.splice(0, size);
    const value = held.reduce((packed, card) => packed * DECK_SIZE + card);
    // The seed covers the hand and its block, so a hand that a reorg deals again has new salts too.
    const salt = hashToField(["string", "uint256", "uint256", "uint8"], ["poker salt", secret, seed, slot]);
    return { cards: held, salt, commitment: commit((context + BigInt(slot)) % SCALAR_MODULUS, BigInt(value), salt) };
  });
}

export function toDeal(slots: DealtSlot[]): Deal {
  const commitments = slots.map(({ commitment }) => commitment);
  return { seats: commitments.slice(0, MAX_SEATS), board: commitments.slice(MAX_SEATS) as Deal["board"] };
}

export function seatsHash({ seats }: Deal): string {
  return solidityPackedKeccak256(["uint256[]"], [seats]);
}

/** What the dealer contract stores of a deal. */
export function dealHash(deal: Deal): string {
  return solidityPackedKeccak256(["bytes32", "uint256[]"], [seatsHash(deal), deal.board]);
}

/** The point at which the contract and the circuit compare their statements. */
export function dealChallenge(statement: bigint[], digest: bigint): bigint {
  return BigInt(solidityPackedKeccak256(["uint256[]"], [[...statement, digest]])) % SCALAR_MODULUS;
}

/** What a proof of `deal` must be about. */
export function dealStatement({ secret, seed, context }: DealSource, { seats, board }: Deal): bigint[] {
  return [secretCommitment(secret), seed, context, ...seats, ...board];
}

/** The circuit's input, and the arguments that `dealCards` takes with its proof. */
export function encodeDeal(source: DealSource): { input: DealInput; deal: Deal; digest: bigint } {
  const { cards, draws, quotient } = shuffle(keeperValue(source.secret, source.seed));
  const slots = commitCards(source, cards);
  const deal = toDeal(slots);
  const statement = dealStatement(source, deal);
  const digest = poseidon15(statement);
  const input = {
    secretCommitment: String(secretCommitment(source.secret)),
    seed: String(source.seed),
    context: String(source.context),
    challenge: String(dealChallenge(statement, digest)),
    secret: String(source.secret),
    draws,
    quotient: String(quotient),
    salts: slots.map(({ salt }) => String(salt)),
  };
  return { input, deal, digest };
}

/** A valid input for a random nine-seat deal. */
export function sampleDealInput(): DealInput {
  return encodeDeal({ secret: randomScalar(), seed: randomScalar(), context: randomScalar() }).input;
}

/** Reduces 512 bits, since 256 would favour some of the field. */
function hashToField(types: string[], values: unknown[]): bigint {
  const half = (index: number): bigint => BigInt(solidityPackedKeccak256([...types, "uint8"], [...values, index]));
  return ((half(0) << 256n) | half(1)) % SCALAR_MODULUS;
}

// The hash chains from which both players draw each shuffle, and the shuffle itself, as the contract has them.
import { concat, keccak256, toBeHex } from "ethers";
import { RuleError } from "../../prover/errors.js";
import { type Board, CORPSE, livingSheep, MAX_SHEEP } from "./rules.js";

/** The opening takes a link, and so does each round, in which at least one of the sheep dies. */
const CHAIN_LINKS = MAX_SHEEP;

const hashWords = (...words: (bigint | number | string)[]): string =>
  keccak256(concat(words.map((word) => toBeHex(word, 32))));

/** One game's chain, in the order of its use: first the tip that is committed, then each link that hashes to the last. */
export function hashChain(chainSeed: string, context: bigint | string, game: number): string[] {
  const chain = [hashWords(chainSeed, game)];
  while (chain.length <= CHAIN_LINKS) chain.unshift(hashWords(context, game, chain[0] as string));
  return chain;
}

export function linkAfter(chain: string[], tip: string): string {
  const link = chain.includes(tip) ? chain[chain.indexOf(tip) + 1] : undefined;
  if (!link) throw new RuleError("The stored secret does not continue this match's hash chain.");
  return link;
}

export function shuffleSeed(shepherdLink: string, wolfLink: string): string {
  return hashWords(shepherdLink, wolfLink);
}

/** Scatters the living over the cells without corpses. contracts/wolf/WolfBoard.sol describes how. */
export function shuffle(board: Board, seed: string): Board {
  const shuffled: Board = board.map((cells) => cells.map((cell) => (cell === CORPSE ? CORPSE : 0)));
  const free = shuffled.flatMap((cells) => cells.flatMap((cell, column) => (cell === CORPSE ? [] : { cells, column })));
  for (const sheep of livingSheep(board).sort((a, b) => a - b)) {
    const drawn = Number(BigInt(hashWords(seed, sheep)) % BigInt(free.length));
    const { cells, column } = free[drawn] as (typeof free)[number];
    cells[column] = sheep;
    free.copyWithin(drawn, -1).pop();
  }
  return shuffled;
}

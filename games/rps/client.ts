import type { TransactionRequest } from "ethers";
import type { RockPaperScissors } from "../../generated/contracts/RockPaperScissors.js";
import { InputError, RuleError } from "../../prover/errors.js";
import { formatAmount } from "../common/amounts.js";
import type { BlockHeader } from "../common/chain.js";
import { ContractError, type ErrorSentences } from "../common/chain-errors.js";
import { type ClientOptions, type ProofStruct, toProofStruct } from "../common/contract-client.js";
import { parseGameId, readRecord } from "../common/duel.js";
import { DuelClient, type FinishOptions, type OfferOptions, parseAddress } from "../common/duel-client.js";
import { encodeRpsCommit } from "./inputs.js";
import { type Move, moveOf } from "./rules.js";
import { decodeUsername, type RpsGame, type RpsPlayer, type RpsSummary, readRpsSummary } from "./state.js";
import { UsernameIndex } from "./usernames.js";

/** The contract's `BET_MIN`. */
export const RPS_MINIMUM_BET = 10n ** 15n;

export interface RpsBet extends Pick<OfferOptions, "expiresIn"> {
  move: Move;
  /** In wei. */
  stake: bigint;
}

export interface RpsSearchResult {
  games: RpsSummary[];
  players: RpsPlayer[];
}

const BET_TOO_SMALL = `The smallest bet is ${formatAmount(RPS_MINIMUM_BET)}.`;

const ERRORS: ErrorSentences = {
  BetTooSmall: () => BET_TOO_SMALL,
  IllegalMove: () => "A move is rock, paper or scissors.",
  AlreadyRevealed: ({ id }) => `You have already revealed your move in game ${id}.`,
  UsernameTooLong: ({ maximum }) => `A username has at most ${maximum} bytes, and some characters take several.`,
};

export function checkRpsStake(stake: bigint): bigint {
  if (stake < RPS_MINIMUM_BET) throw new InputError(BET_TOO_SMALL);
  return stake;
}

const bothCommitments = ({ commitments }: RpsSummary): string => commitments.join();

export class RpsClient extends DuelClient<RockPaperScissors, RpsSummary> {
  readonly #usernames = new UsernameIndex(this.contract);

  constructor(options: ClientOptions) {
    super("RockPaperScissors", options, ERRORS);
  }

  async game(id: bigint): Promise<RpsGame> {
    const game = await this.read((_, head) => this.summaryAt(id, head));
    if (game.seat === undefined) return { ...game, myMove: undefined, secretMissing: false };
    const secret = await this.findSecret(game.commitments[game.seat]);
    const myMove = game.moves[game.seat] ?? (secret && moveOf(Number(secret.move)));
    return { ...game, myMove, secretMissing: !myMove && !game.over };
  }

  async playerDetails(player: string = this.player): Promise<RpsPlayer> {
    const address = parseAddress(player);
    const { username, record } = await this.read((at) => this.contract.getPlayerDetails(address, at));
    return { address, username: decodeUsername(username), ...readRecord(record) };
  }

  /** An address finds that player and their games. Anything else finds the game of that id, and usernames with it. */
  async search(text: string): Promise<RpsSearchResult> {
    const query = text.trim();
    if (!query) return { games: [], players: [] };
    if (/^0x[0-9a-f]{40}$/i.test(query)) {
      return { games: await this.gamesOf(query), players: [await this.playerDetails(query)] };
    }
    const named = await this.read((_, head) => this.#usernames.find(query, head.number, this.confirmedBlock(head)));
    const players = await Promise.all(named.map((player) => this.playerDetails(player)));
    try {
      return { games: [await this.game(parseGameId(query))], players };
    } catch (error) {
      if (error instanceof InputError || error instanceof ContractError) return { games: [], players };
      throw error;
    }
  }

  async setUsername(username: string): Promise<void> {
    await this.send(this.contract.setUsername.populateTransaction(new TextEncoder().encode(username.trim())));
  }

  /** Opens a game, and returns its id. */
  async create({ move, stake, ...options }: RpsBet & OfferOptions): Promise<bigint> {
    const value = checkRpsStake(stake);
    const offer = await this.offer(options);
    return this.#commit(move, (...made) => this.contract.create.populateTransaction(...made, ...offer, { value }));
  }

  /** Takes the second seat, for the game's stake. */
  async join(id: bigint, move: Move): Promise<void> {
    const { stake: value } = await this.game(id);
    await this.#commit(move, (...made) => this.contract.join.populateTransaction(id, ...made, { value }));
  }

  /** Joins whoever seeks a match at this stake, or else opens a game for the next seeker. Returns its id. */
  async findMatch({ move, stake, expiresIn }: RpsBet): Promise<bigint> {
    const value = checkRpsStake(stake);
    const [, expiry] = await this.offer({ expiresIn });
    return this.#commit(move, (...made) => this.contract.findMatch.populateTransaction(...made, expiry, { value }));
  }

  /** Plays the opponent of game `id` again for the same stake. Returns the new game's id, the same one for both. */
  async playAgain(id: bigint, move: Move): Promise<bigint> {
    const last = await this.game(id);
    return this.rematch(last, {
      create: (invited) => this.create({ move, stake: last.stake, invited }),
      join: (offer) => this.join(offer, move),
    });
  }

  /** Opens this account's commitment, as soon as both commitments are confirmed. */
  async reveal(id: bigint): Promise<void> {
    await this.#reveal(await this.untilConfirmed(id, bothCommitments));
  }

  /** Reveals if that is due and safe, and says whether it did. It never waits, so call it on each look at a game. */
  async advance(id: bigint): Promise<boolean> {
    return this.#advance(await this.game(id));
  }

  /** Sees a game to its end: waits for an opponent, reveals, and claims a missed deadline. */
  finish(id: bigint, options: FinishOptions<RpsGame> = {}): Promise<RpsGame> {
    return this.playOut(
      id,
      (current) => this.game(current),
      (game) => this.#advance(game),
      options,
    );
  }

  protected async summaryAt(id: bigint, block: BlockHeader): Promise<RpsSummary> {
    return readRpsSummary(id, await this.contract.getGameDetails(id, { blockTag: block.number }), this.player, block);
  }

  #commit(move: Move, call: (commitment: bigint, proof: ProofStruct) => Promise<TransactionRequest>): Promise<bigint> {
    return this.takeSeat(async (context) => {
      const { input, commitment } = encodeRpsCommit({ context, move });
      const proved = await this.prove("rpsCommit", input);
      await this.requireVerifierAccepts(await this.contract.VERIFIER(), "rpsCommit", proved);
      await this.keepSecret(commitment, input);
      return call(commitment, toProofStruct(proved));
    });
  }

  async #advance(game: RpsSummary): Promise<boolean> {
    if (!game.mustReveal || !(await this.isConfirmed(game, bothCommitments))) return false;
    await this.#reveal(game);
    return true;
  }

  async #reveal({ id, seat, status, commitments }: RpsSummary): Promise<void> {
    if (seat === undefined) throw new RuleError(`You have no seat in game ${id}.`);
    // The contract would refuse too, but only after the move had been shown to the RPC server.
    if (status !== "playing") throw new RuleError(`Game ${id} is not being played.`);
    const { context, move, salt } = await this.secretOf<"context" | "move" | "salt">(commitments[seat]);
    await this.send(this.contract.reveal.populateTransaction(id, context, move, salt));
  }
}

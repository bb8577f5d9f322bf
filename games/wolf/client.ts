import { hexlify, randomBytes, type TransactionRequest } from "ethers";
import type { HuntingTheWolf, IHuntingTheWolf } from "../../generated/contracts/HuntingTheWolf.js";
import { InputError, RuleError } from "../../prover/errors.js";
import type { BlockHeader } from "../common/chain.js";
import { type ClientOptions, type ProofStruct, toProofStruct } from "../common/contract-client.js";
import { otherSeat, type Seat } from "../common/duel.js";
import { DuelClient, type FinishOptions, type OfferOptions } from "../common/duel-client.js";
import { WOLF_ERRORS } from "./errors.js";
import { checkField, checkWolf, type FieldSetup } from "./field.js";
import type { Hunt } from "./history.js";
import { HistoryReader } from "./history-reader.js";
import { commitWolf, encodeWolfKill, encodeWolfShot } from "./inputs.js";
import { type Board, livingSheep, neighbours, parseSheep, withCorpse } from "./rules.js";
import { hashChain, linkAfter, shuffle, shuffleSeed } from "./shuffle.js";
import { positionOf, type Role, readWolfSummary, type WolfMatch, type WolfSummary, type WolfTurn } from "./state.js";
import { randomWolf, type WolfStrategy } from "./strategy.js";

export interface WolfOffer extends OfferOptions {
  rows: number;
  columns: number;
  /** Default: one in every cell. */
  sheep?: number | undefined;
  /** In wei. Default: none. */
  stake?: bigint | undefined;
  /** The creator's role in the first game. Default: the shepherd. */
  firstRole?: Role | undefined;
  /** The sheep to hide as. Default: a random one, which is as good as any. */
  wolf?: number | undefined;
}

/** What the player who is to move holds. */
interface Mover {
  match: WolfSummary;
  opening: { context: string; wolf: number; salt: string };
  /** The next link of their hash chain. */
  link: string;
}

const NO_PROOF: ProofStruct = {
  a: ["0", "0"],
  b: [
    ["0", "0"],
    ["0", "0"],
  ],
  c: ["0", "0"],
};
/** A position of no match, for trying the keys. */
const TRIAL = { context: 1n, wolf: 1, salt: 1n, board: [[1, 2]], victim: 2, target: 2 };

export class WolfClient extends DuelClient<HuntingTheWolf, WolfSummary> {
  readonly #histories = new HistoryReader(this);

  constructor(options: ClientOptions) {
    super("HuntingTheWolf", options, WOLF_ERRORS);
  }

  async game(id: bigint): Promise<WolfMatch> {
    const match = await this.read((_, head) => this.summaryAt(id, head));
    const hunts = await this.explained(() => this.#histories.huntsOf(match));
    const secret = match.seat === undefined ? undefined : await this.findSecret(match.seats[match.seat].commitment);
    const myWolf = secret && Number(secret.wolf);
    const myTurn = match.myTurn && match.turn;
    return {
      ...match,
      hunts,
      suspects: (hunts.at(-1) as Hunt).suspects,
      myWolf,
      victims: myTurn === "kill" && myWolf ? neighbours(match.board, myWolf) : [],
      targets: myTurn === "shoot" ? livingSheep(match.board) : [],
      secretMissing: match.seat !== undefined && !secret && !match.over,
    };
  }

  /** Opens a match, and returns its id. */
  async create(options: WolfOffer): Promise<bigint> {
    const { stake: value = 0n, firstRole = "shepherd" } = options;
    if (value < 0n) throw new InputError("A stake cannot be negative.");
    const setup = { ...checkField(options), firstWolf: firstRole === "wolf" ? 0 : 1 };
    const offer = await this.offer(options);
    return this.#sit(setup, options.wolf, (seat) =>
      this.contract.create.populateTransaction(setup, seat, ...offer, { value }),
    );
  }

  /** Takes the second seat, for the match's stake, hiding as sheep `wolf` or as a random one. */
  async join(id: bigint, wolf?: number): Promise<void> {
    const { field, firstWolf, stake: value } = await this.read((_, head) => this.summaryAt(id, head));
    await this.#sit(field, wolf, (seat) =>
      this.contract.join.populateTransaction(id, { ...field, firstWolf }, seat, { value }),
    );
  }

  /** Plays the opponent of match `id` again on the same field and stake. Returns the new id, the same one for both. */
  async playAgain(id: bigint, wolf?: number): Promise<bigint> {
    const last = await this.game(id);
    const firstRole = last.seat === last.firstWolf ? "shepherd" : "wolf";
    return this.rematch(last, {
      create: (invited) => this.create({ ...last.field, stake: last.stake, firstRole, wolf, invited }),
      join: (offer) => this.join(offer, wolf),
      suits: ({ field }) => JSON.stringify(field) === JSON.stringify(last.field),
    });
  }

  /** The wolf kills one of `victims`. */
  async kill(id: bigint, victim: number): Promise<void> {
    await this.#kill(await this.#mover(await this.untilConfirmed(id, positionOf), "kill"), victim);
  }

  /** The shepherd shoots one of `targets`, or passes with null. */
  async shoot(id: bigint, target: number | null): Promise<void> {
    await this.#shoot(await this.#mover(await this.untilConfirmed(id, positionOf), "shoot"), target);
  }

  /**
   * Makes the move that is due and safe, and says whether it did. Without a strategy it makes only those that need no
   * choice: an opening, an answer, or the proof that the wolf cannot kill. Call it on each look at a match.
   */
  async advance(id: bigint, strategy?: WolfStrategy): Promise<boolean> {
    return this.#advance(await this.game(id), strategy);
  }

  /** Sees a match to its end: waits for an opponent, moves as `strategy` says, and claims a missed deadline. */
  finish(id: bigint, strategy: WolfStrategy, options: FinishOptions<WolfMatch> = {}): Promise<WolfMatch> {
    return this.playOut(
      id,
      (current) => this.game(current),
      (match) => this.#advance(match, strategy),
      options,
    );
  }

  protected async summaryAt(id: bigint, block: BlockHeader): Promise<WolfSummary> {
    return readWolfSummary(id, await this.contract.getMatch(id, { blockTag: block.number }), this.player, block);
  }

  async #sit(
    field: FieldSetup,
    chosen: number | undefined,
    call: (seat: IHuntingTheWolf.SeatStruct) => Promise<TransactionRequest>,
  ): Promise<bigint> {
    const wolf = checkWolf(chosen ?? randomWolf(field), field);
    await Promise.all([
      this.#tryKey(() => this.contract.KILL_VERIFIER(), "wolfKillSheep", encodeWolfKill(TRIAL).input),
      this.#tryKey(() => this.contract.SHOT_VERIFIER(), "shepherdKillSheep", encodeWolfShot(TRIAL).input),
    ]);
    return this.takeSeat(async (context) => {
      const { commitment, salt } = commitWolf({ context, wolf });
      // A prover service sees the salt, so the links come from a secret of their own.
      const chainSeed = hexlify(randomBytes(32));
      await this.keepSecret(commitment, { context: `${context}`, wolf: `${wolf}`, salt: `${salt}`, chainSeed });
      const tip = (game: number): string => hashChain(chainSeed, context, game)[0] as string;
      return call({ context, commitment, chains: [tip(0), tip(1)] });
    });
  }

  async #tryKey(verifier: () => Promise<string>, circuit: string, input: object): Promise<void> {
    await this.requireVerifierAccepts(await this.read(verifier), circuit, await this.prove(circuit, input));
  }

  /** Refuses before anything is sent: even a refused transaction shows its link to the RPC server. */
  async #mover(match: WolfSummary, turn: WolfTurn): Promise<Mover> {
    if (!match.myTurn || match.turn !== turn)
      throw new RuleError(`It is not your turn to ${turn} in match ${match.id}.`);
    const { commitment, chains } = match.seats[match.seat as Seat];
    const { context, wolf, salt, chainSeed } = await this.secretOf<"context" | "wolf" | "salt" | "chainSeed">(
      commitment,
    );
    const link = linkAfter(hashChain(chainSeed, context, match.game), chains[match.game]);
    return { match, opening: { context, wolf: Number(wolf), salt }, link };
  }

  async #advance(match: WolfMatch, strategy?: WolfStrategy): Promise<boolean> {
    const { turn } = match;
    if (!turn || !match.myTurn || !(await this.isConfirmed(match, positionOf))) return false;
    const mover = await this.#mover(match, turn);
    if (turn === "open") await this.send(this.contract.open.populateTransaction(match.id, mover.link));
    else if (turn === "answer") await this.#answer(mover, match.suspects, strategy);
    else if (turn === "kill" && match.victims.length === 0) await this.#kill(mover, null);
    else if (!strategy) return false;
    else if (turn === "kill") await this.#kill(mover, await strategy.victim(match));
    else await this.#shoot(mover, await strategy.target(match));
    return true;
  }

  async #shoot({ match, link }: Mover, target: number | null): Promise<void> {
    await this.send(
      this.contract.shoot.populateTransaction(match.id, target === null ? 0 : parseSheep(target, "target"), link),
    );
  }

  async #kill({ match, opening }: Mover, victim: number | null): Promise<void> {
    const proof = await this.#proveKill(opening, match.board, victim);
    await this.send(this.contract.kill.populateTransaction(match.id, victim ?? 0, proof));
  }

  async #answer({ match, opening, link }: Mover, suspects: number[], strategy?: WolfStrategy): Promise<void> {
    const { id, target } = match;
    const shot = target === undefined ? undefined : encodeWolfShot({ ...opening, board: match.board, target });
    const proof = shot ? toProofStruct(await this.prove("shepherdKillSheep", shot.input)) : NO_PROOF;
    const reply = { link, wasWolf: shot?.wasWolf ?? false, proof };
    const left = shot ? withCorpse(match.board, shot.killed) : match.board;
    if (!strategy?.killsWithAnswer || reply.wasWolf || livingSheep(left).length === 1) {
      await this.send(this.contract.answer.populateTransaction(id, reply));
      return;
    }
    const board = shuffle(left, shuffleSeed(match.seats[otherSeat(match.wolfSeat)].chains[match.game], link));
    const victims = neighbours(board, opening.wolf);
    const position = { board, victims, suspects: suspects.filter((sheep) => sheep !== target) };
    const victim = victims.length === 0 ? null : await strategy.victim(position);
    const killProof = await this.#proveKill(opening, board, victim);
    await this.send(this.contract.answerAndKill.populateTransaction(id, reply, victim ?? 0, killProof));
  }

  async #proveKill(opening: Mover["opening"], board: Board, victim: number | null): Promise<ProofStruct> {
    return toProofStruct(await this.prove("wolfKillSheep", encodeWolfKill({ ...opening, board, victim }).input));
  }
}

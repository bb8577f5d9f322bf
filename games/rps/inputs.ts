import { type Commitment, type CommitRequest, commit, readOpening } from "../common/commitment.js";
import { moveValue, parseMove } from "./rules.js";

export interface RpsCommitRequest extends CommitRequest {
  /** "rock", "paper" or "scissors". */
  move: string;
}

export interface EncodedRpsCommit extends Commitment {
  /** The signals of `rpsCommit`. */
  input: { context: string; move: string; salt: string };
}

export function encodeRpsCommit(request: RpsCommitRequest): EncodedRpsCommit {
  const { context, salt } = readOpening(request);
  const move = moveValue(parseMove(request.move));
  return {
    input: { context: String(context), move: String(move), salt: String(salt) },
    commitment: commit(context, move, salt),
    salt,
  };
}

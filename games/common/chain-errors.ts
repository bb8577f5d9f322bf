import { type Interface, isError, type Result } from "ethers";
import { RuleError, SheepskinError } from "../../prover/errors.js";

/** A sentence for each of a contract's named errors, made from the error's arguments. */
export type ErrorSentences = Record<string, (args: Result) => string>;

/** A contract refused a call. `message` is for people, and `errorName` for code. */
export class ContractError extends RuleError {
  override name = "ContractError";
  readonly errorName: string;
  readonly args: Result;

  constructor(message: string, errorName: string, args: Result, cause: unknown) {
    super(message, { cause });
    this.errorName = errorName;
    this.args = args;
  }
}

const time = (seconds: bigint): string => new Date(Number(seconds) * 1000).toLocaleString();

/** The errors of contracts/common. */
export const COMMON_ERRORS: ErrorSentences = {
  InvalidProof: () => "The contract refused the proof. It was made for another move, or with another key.",
  NotInField: () => "A committed value or salt is outside the field.",
  WrongOpening: () => "That value and salt do not open the commitment.",
  DeadlinePassed: ({ deadline }) => `Too late: the deadline was ${time(deadline)}.`,
  DeadlineNotPassed: ({ deadline }) => `Too early: the deadline is ${time(deadline)}.`,
  NothingToWithdraw: () => "You have no credit to withdraw.",
  PaymentRefused: ({ to }) => `${to} does not accept ETH. Withdraw to another address.`,
};

interface RpcFailure {
  code?: string;
  data?: unknown;
  message?: string;
  shortMessage?: string;
  error?: RpcFailure;
  info?: { error?: RpcFailure };
}

/** Turns what ethers throws into an error fit to show: ethers's own message quotes the RPC URL, API key and all. */
export function explainChainError(error: unknown, abi: Interface, sentences: ErrorSentences): unknown {
  if (error instanceof SheepskinError || !(error instanceof Error)) return error;
  const failure = error as RpcFailure;
  const inner = failure.error ?? failure.info?.error;
  const data = [failure.data, inner?.data, (inner?.data as RpcFailure | undefined)?.data].find(isRevertData);
  const named = data && abi.parseError(data);
  if (named) {
    const sentence = Object.hasOwn(sentences, named.name) ? sentences[named.name]?.(named.args) : undefined;
    const fallback = `The contract refused: ${named.name}(${named.args.join(", ")}).`;
    return new ContractError(sentence ?? fallback, named.name, named.args, error);
  }

  const details = { cause: error };
  if (isError(error, "ACTION_REJECTED")) {
    return new SheepskinError("rejected", "The request was declined in the wallet.", details);
  }
  if (failure.code === "INSUFFICIENT_FUNDS" || /(enough|insufficient) funds/i.test(inner?.message ?? "")) {
    return new SheepskinError("insufficient_funds", "This account has too little ETH for that and its gas.", details);
  }
  if (/^(ECONN|ENOTFOUND|ETIMEDOUT|EPIPE|EAI_|SERVER_ERROR|NETWORK_ERROR|TIMEOUT)/.test(String(failure.code))) {
    return new SheepskinError("chain_unreachable", "The chain's RPC server is not answering.", details);
  }
  if (failure.shortMessage === undefined) return error;
  return new SheepskinError("chain", `The chain refused: ${inner?.message ?? failure.shortMessage}`, details);
}

function isRevertData(data: unknown): data is string {
  return typeof data === "string" && /^0x[0-9a-f]{8}/i.test(data);
}

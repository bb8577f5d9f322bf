import { type ErrorDetails, type ErrorJson, SheepskinError } from "../errors.js";
import type { Logger } from "./log.js";

const STATUS_BY_CODE = {
  invalid_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  broken_rule: 422,
  rate_limited: 429,
  busy: 429,
  unavailable: 503,
} as const;

export type ServiceErrorCode = keyof typeof STATUS_BY_CODE;

/** A refusal whose code has an HTTP status of its own. */
export class ServiceError extends SheepskinError {
  override name = "ServiceError";
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ServiceErrorCode, message: string, details: ErrorDetails & { retryAfterSeconds?: number } = {}) {
    super(code, message, details);
    this.retryAfterSeconds = details.retryAfterSeconds;
  }
}

export function statusOf(code: string): number {
  return Object.hasOwn(STATUS_BY_CODE, code) ? STATUS_BY_CODE[code as ServiceErrorCode] : 500;
}

/** What the caller is told. A fault of the service's own is logged, and its text goes to nobody. */
export function explain(error: unknown, log: Pick<Logger, "error">): ErrorJson {
  if (error instanceof SheepskinError && statusOf(error.code) !== 500) return error.toJSON();
  log.error({ err: error }, "internal fault");
  return { code: "internal", message: "The service failed. Its log says where, under this request's id." };
}

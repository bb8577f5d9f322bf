import { type ErrorDetails, SheepskinError } from "../errors.js";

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

/** The status for an error that is the caller's to hear about; undefined for a fault of the service. */
export function statusOf({ code }: SheepskinError): number | undefined {
  return Object.hasOwn(STATUS_BY_CODE, code) ? STATUS_BY_CODE[code as ServiceErrorCode] : undefined;
}

export interface ErrorDetails {
  /** The input signal at fault, such as `cards[1]`. */
  signal?: string | undefined;
  cause?: unknown;
}

/** An error as it crosses a thread, a queue or HTTP. */
export interface ErrorJson {
  code: string;
  message: string;
  signal?: string;
}

/** A failure that the user can act on. `code` is stable; `message` names the cause. */
export class SheepskinError extends Error {
  override name = "SheepskinError";
  readonly code: string;
  readonly signal: string | undefined;

  constructor(code: string, message: string, { signal, ...options }: ErrorDetails = {}) {
    super(message, options);
    this.code = code;
    this.signal = signal;
  }

  toJSON(): ErrorJson {
    return { code: this.code, message: this.message, ...(this.signal !== undefined && { signal: this.signal }) };
  }
}

/** The input is malformed: a wrong name, shape, type or range. */
export class InputError extends SheepskinError {
  override name = "InputError";
  constructor(message: string, details?: ErrorDetails) {
    super("invalid_input", message, details);
  }
}

/** The input is well formed, but breaks a rule of the game or a constraint of the circuit. */
export class RuleError extends SheepskinError {
  override name = "RuleError";
  constructor(message: string, details?: ErrorDetails) {
    super("broken_rule", message, details);
  }
}

/** A key, witness program or other artifact is damaged, unsafe, stale, or from another build. */
export class ArtifactError extends SheepskinError {
  override name = "ArtifactError";
  constructor(message: string, details?: ErrorDetails) {
    super("bad_artifact", message, details);
  }
}

const CLASS_BY_CODE = new Map([
  ["invalid_input", InputError],
  ["broken_rule", RuleError],
  ["bad_artifact", ArtifactError],
]);

export function errorFromJson({ code, message, signal }: ErrorJson): SheepskinError {
  const Class = CLASS_BY_CODE.get(code);
  return Class ? new Class(message, { signal }) : new SheepskinError(code, message, { signal });
}

import { type ErrorDetails, SheepskinError } from "../../prover/errors.js";

/** A circuit's source cannot be read or does not compile. The message says where. */
export class CompileError extends SheepskinError {
  override name = "CompileError";
  constructor(message: string, details?: ErrorDetails) {
    super("compile_failed", message, details);
  }
}

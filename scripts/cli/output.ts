// Results go to stdout and everything else to stderr, so that `--json` output can always be piped.
import { SheepskinError } from "../../prover/errors.js";

let json = false;

export function useJson(): void {
  json = true;
}

export function wantsJson(): boolean {
  return json;
}

/** Text from files and chains must not steer the terminal, so control characters are shown as escapes. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function progress(message: string): void {
  console.error(printable(message));
}

/** Prints a command's result: `value` under `--json`, and otherwise `text`. */
export function report(value: unknown, text: string): void {
  const bigintAsText = (_: string, item: unknown): unknown => (typeof item === "bigint" ? item.toString() : item);
  console.log(json ? JSON.stringify(value, bigintAsText, 2) : printable(text));
}

/** Reports an error and sets a failing exit status. */
export function fail(error: unknown): void {
  process.exitCode = 1;
  const known = explain(error);
  if (json) report({ error: known ?? { code: "internal", message: String(error) } }, "");
  progress(describeError(error));
}

/** Only a fault of our own comes with a stack. */
export function describeError(error: unknown): string {
  const known = explain(error);
  return known ? `error: ${known.message}` : String((error as Error).stack ?? error);
}

function explain(error: unknown): SheepskinError | undefined {
  if (error instanceof SheepskinError) return error;
  if (!(error instanceof Error)) return undefined;
  if ("syscall" in error) return new SheepskinError("system", error.message);
  // An ethers error's full message quotes the request, RPC URL and any API key in it included.
  if ("shortMessage" in error) {
    const reason = (error as { error?: { message?: string } }).error?.message;
    return new SheepskinError("chain", reason ?? String(error.shortMessage));
  }
  return undefined;
}

import { createInterface, type Interface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { styleText } from "node:util";
import { InputError, SheepskinError } from "../../../prover/errors.js";

export interface AskOptions {
  /** The answer that Enter gives. */
  initial?: string;
  /** Withdraws the question, as when its deadline passes. The call then throws the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface Choice<T> {
  value: T;
  label: string;
}

/** Text that another player wrote must not move the cursor, start a line or turn the text around. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\uFFFD");
}

/** Questions and answers, a line at a time, so that a game can be played from a keyboard or from a pipe. */
export class Terminal {
  /** Aborts at Ctrl-C, or at `leave()`. Pass it to whatever waits. */
  readonly signal: AbortSignal;
  readonly #interrupt = new AbortController();
  readonly #output: Writable & { columns?: number };
  readonly #interactive: boolean;
  readonly #lines: Interface;
  readonly #typed: string[] = [];
  #wake: (() => void) | undefined;
  #ended = false;
  #status = "";

  constructor(input: Readable & { isTTY?: boolean }, output: Writable & { isTTY?: boolean }) {
    this.signal = this.#interrupt.signal;
    this.#output = output;
    this.#interactive = Boolean(input.isTTY && output.isTTY);
    this.#lines = createInterface({ input, output, terminal: this.#interactive, prompt: "" });
    this.#lines.on("line", (line) => {
      // An Enter pressed while waiting must not answer the next question, which may be for money.
      if (this.#wake || !this.#interactive) this.#typed.push(line);
      this.#wake?.();
    });
    this.#lines.on("SIGINT", () => this.leave());
    // A window that has been closed fails every read, and so does the attempt to give it back.
    this.#lines.on("error", () => this.#interrupt.abort(leaving()));
    input.on("error", () => {});
    this.#lines.on("close", () => {
      this.#ended = true;
      // A pipe ends long before the game that it has answers for.
      if (this.#interactive) this.#interrupt.abort(leaving());
      this.#wake?.();
    });
  }

  say(text = ""): void {
    this.#clearStatus();
    this.#output.write(`${text}\n`);
  }

  /** Says what is being waited for, on a line that the next output replaces. `clock` is left out of a pipe. */
  status(text: string, clock?: string): void {
    if (this.signal.aborted) return;
    if (this.#interactive) {
      const line = `${text}${clock ? ` (${clock})` : ""}`.slice(0, (this.#output.columns || 80) - 1);
      this.#output.write(`\r\x1b[K${this.style("dim", line)}`);
    } else if (text !== this.#status) {
      this.#output.write(`${text}\n`);
    }
    this.#status = text;
  }

  style(format: Parameters<typeof styleText>[0], text: string): string {
    return this.#interactive && !process.env.NO_COLOR ? styleText(format, text, { validateStream: false }) : text;
  }

  /** Asks until `parse` accepts the answer. A `SheepskinError` from it is shown, and the question put again. */
  async ask<T>(question: string, parse: (answer: string) => T, { initial, signal }: AskOptions = {}): Promise<T> {
    for (;;) {
      const prompt = `${this.style("bold", question)}${initial ? ` [${initial}]` : ""} `;
      const answer = (await this.#readLine(prompt, signal)).trim() || (initial ?? "");
      try {
        return parse(answer);
      } catch (error) {
        if (!(error instanceof SheepskinError)) throw error;
        this.say(this.style("yellow", plainText(error.message)));
      }
    }
  }

  /** A numbered menu. The answer is a number, or enough of a label to tell it from the others. */
  choose<T>(question: string, choices: Choice<T>[], options: AskOptions = {}): Promise<T> {
    this.say(choices.map(({ label }, index) => `  ${index + 1}) ${label}`).join("\n"));
    const parse = (answer: string): T => {
      const named = choices.filter(({ label }) => answer && label.toLowerCase().startsWith(answer.toLowerCase()));
      const choice = /^\d+$/.test(answer) ? choices[Number(answer) - 1] : named.length === 1 ? named[0] : undefined;
      if (!choice) throw new InputError(`Type a number from 1 to ${choices.length}.`);
      return choice.value;
    };
    return this.ask(question, parse, options);
  }

  confirm(question: string, initial = true): Promise<boolean> {
    const parse = (answer: string): boolean => {
      if (!/^(y|yes|n|no|)$/i.test(answer)) throw new InputError("Type y or n.");
      return answer ? /^y/i.test(answer) : initial;
    };
    return this.ask(`${question} ${initial ? "[Y/n]" : "[y/N]"}`, parse);
  }

  /** Stops asking and aborts `signal`, so that the game can put its affairs in order. */
  leave(): void {
    this.#interrupt.abort(leaving());
    this.#typed.length = 0;
    this.#lines.close();
  }

  close(): void {
    this.#clearStatus();
    this.#lines.close();
  }

  async #readLine(prompt: string, signal?: AbortSignal): Promise<string> {
    this.#clearStatus();
    if (this.#interactive && !this.#ended) {
      this.#lines.setPrompt(prompt);
      this.#lines.write(null, { ctrl: true, name: "u" });
      this.#lines.prompt();
    } else {
      this.#output.write(prompt);
    }
    if (this.#typed.length === 0 && !this.#ended && !signal?.aborted) {
      const wake = (): void => this.#wake?.();
      signal?.addEventListener("abort", wake);
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      signal?.removeEventListener("abort", wake);
      this.#wake = undefined;
    }
    this.#lines.setPrompt("");
    const line = signal?.aborted ? undefined : this.#typed.shift();
    if (line === undefined || !this.#interactive) this.#output.write(`${plainText(line ?? "")}\n`);
    signal?.throwIfAborted();
    if (line === undefined) throw leaving();
    return line;
  }

  #clearStatus(): void {
    if (this.#interactive && this.#status) this.#output.write("\r\x1b[K");
    this.#status = "";
  }
}

function leaving(): SheepskinError {
  return new SheepskinError("left", "You left. Run the same command to pick up any unfinished game.");
}

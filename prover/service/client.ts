// The REST client. It needs only `fetch`, so it runs in a browser as it does in Node.
import { type ErrorJson, errorFromJson, SheepskinError } from "../errors.js";
import type { ProofResult, ProofSource, VerificationKey } from "../groth16/proof.js";
import type { CircuitSummary, DeploymentAnswer, Job, Outcome, ProofAnswer } from "./answers.js";

export interface ClientOptions {
  apiKey?: string | undefined;
  /** How long a call may go on retrying while the service answers 429 or 503. 0 turns retries off. Default: 90 s. */
  retryForMs?: number;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
}

/** One circuit on the service. It fits wherever a game client wants a prover. */
export interface RemoteCircuit extends ProofSource {
  prove(input: object, options?: CallOptions): Promise<ProofAnswer>;
  proveBatch(inputs: object[], options?: CallOptions): Promise<Outcome[]>;
  /** Starts a job and returns its id. */
  submit(input: object, options?: CallOptions): Promise<string>;
  verify(result: ProofResult, options?: CallOptions): Promise<boolean>;
  verificationKey(options?: CallOptions): Promise<VerificationKey>;
  /** What `loadProver` needs to prove at home. */
  artifacts(options?: CallOptions): Promise<{ zkey: Uint8Array; wasm: Uint8Array }>;
}

const FIRST_POLL_MS = 25;
const SLOWEST_POLL_MS = 1000;

/** Every method throws a `SheepskinError` with the service's code: an `InputError` for 400, a `RuleError` for 422. */
export class ServiceClient {
  readonly #base: URL;
  readonly #headers: Record<string, string>;
  readonly #retryForMs: number;

  constructor(url: string | URL, { apiKey, retryForMs = 90_000 }: ClientOptions = {}) {
    const base = String(url).replace(/\/?$/, "/");
    if (!/^https?:\/\//i.test(base) || !URL.canParse(base)) {
      throw new SheepskinError("invalid_input", "The service's address must be a URL such as http://127.0.0.1:3000.");
    }
    this.#base = new URL(base);
    this.#headers = apiKey ? { authorization: `Bearer ${apiKey.trim()}` } : {};
    this.#retryForMs = retryForMs;
  }

  /** Bound, so that `client.circuit` can itself be handed to a game client. */
  readonly circuit = (name: string): RemoteCircuit => {
    const path = `v1/circuits/${encodeURIComponent(name)}`;
    const download = async (file: string, options?: CallOptions): Promise<Uint8Array> =>
      new Uint8Array(await (await this.#send(`${path}/${file}`, undefined, options)).arrayBuffer());
    return {
      prove: (input, options) => this.call(`${path}/prove`, { input }, options),
      proveBatch: async (inputs, options) =>
        (await this.call<{ results: Outcome[] }>(`${path}/prove-batch`, { inputs }, options)).results,
      submit: async (input, options) => (await this.call<Job>("v1/jobs", { circuit: name, input }, options)).id,
      verify: async ({ proof, publicSignals }, options) =>
        (await this.call<{ valid: boolean }>(`${path}/verify`, { proof, publicSignals }, options)).valid,
      verificationKey: (options) => this.call(`${path}/verification-key`, undefined, options),
      artifacts: async (options) => {
        const [zkey, wasm] = await Promise.all([download("zkey", options), download("wasm", options)]);
        return { zkey, wasm };
      },
    };
  };

  async circuits(options?: CallOptions): Promise<CircuitSummary[]> {
    return (await this.call<{ circuits: CircuitSummary[] }>("v1/circuits", undefined, options)).circuits;
  }

  deployment(options?: CallOptions): Promise<DeploymentAnswer> {
    return this.call("v1/deployment", undefined, options);
  }

  job(id: string, options?: CallOptions): Promise<Job> {
    return this.call(`v1/jobs/${encodeURIComponent(id)}`, undefined, options);
  }

  /** Waits for a job to end, and returns its proof or throws its error. */
  async result(id: string, options?: CallOptions): Promise<ProofAnswer> {
    for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(2 * pauseMs, SLOWEST_POLL_MS)) {
      const job = await this.job(id, options);
      if (job.status === "done") return job.result;
      if (job.status === "failed") throw errorFromJson(job.error);
      await pause(pauseMs, options?.signal);
    }
  }

  /** Any other route, such as a game's: a POST with a body, a GET without. */
  async call<Answer>(path: string, body?: object, options?: CallOptions): Promise<Answer> {
    const response = await this.#send(path, body, options);
    return response.json().catch((cause) => {
      options?.signal?.throwIfAborted();
      throw this.#strangeAnswer(response, cause);
    });
  }

  async #send(path: string, body: object | undefined, { signal }: CallOptions = {}): Promise<Response> {
    // Always below the base, which may have a path of its own behind a proxy.
    const url = new URL(`./${path.replace(/^\/+/, "")}`, this.#base);
    const request: RequestInit = {
      method: body ? "POST" : "GET",
      headers: { ...this.#headers, ...(body && { "content-type": "application/json" }) },
      body: body && JSON.stringify(body, (_name, value) => (typeof value === "bigint" ? value.toString() : value)),
      // A redirect would hand the body, with its secrets, to whichever host it names.
      redirect: "error",
      signal,
    };
    const giveUpAt = performance.now() + this.#retryForMs;
    for (;;) {
      const response = await fetch(url, request).catch((cause) => {
        signal?.throwIfAborted();
        throw new SheepskinError("unreachable", `Cannot reach the service at ${this.#base.origin}.`, { cause });
      });
      if (response.ok) return response;
      const answer: { error?: ErrorJson } | null = await response.json().catch(() => null);
      const waitMs = retryDelayMs(response);
      if (waitMs === undefined || performance.now() + waitMs >= giveUpAt) {
        throw answer?.error?.code ? errorFromJson(answer.error) : this.#strangeAnswer(response);
      }
      await pause(waitMs, signal);
    }
  }

  #strangeAnswer({ status }: Response, cause?: unknown): SheepskinError {
    const message = `${this.#base.origin} answered ${status}, but not as a Sheepskin service does.`;
    return new SheepskinError("bad_answer", message, { cause });
  }
}

/** Never less than Retry-After asks, and spread out so that refused callers do not all come back at once. */
function retryDelayMs({ status, headers }: Response): number | undefined {
  if (status !== 429 && status !== 503) return undefined;
  const header = headers.get("retry-after") ?? "";
  const askedMs = /^\d+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - Date.now();
  return (askedMs > 0 ? askedMs : 1000) + 250 * Math.random();
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

import { setTimeout as pause } from "node:timers/promises";
import { type JsonRpcError, type JsonRpcPayload, JsonRpcProvider, type JsonRpcResult } from "ethers";
import { LOCAL_CHAIN_ID } from "../../../prover/deployment/local-chain.js";

const ROUND_TRIP_MS = 30;

/** The local chain as a public node would serve it: from afar, and refusing to search more than `logCap` blocks. */
export class DistantNode extends JsonRpcProvider {
  requests = 0;
  readonly #logCap: number;

  constructor(url: string, logCap = Number.POSITIVE_INFINITY) {
    super(url, LOCAL_CHAIN_ID, { staticNetwork: true, cacheTimeout: -1, batchMaxCount: 1 });
    this.#logCap = logCap;
  }

  override async _send(payload: JsonRpcPayload): Promise<JsonRpcResult[]> {
    this.requests++;
    await pause(ROUND_TRIP_MS);
    const [{ fromBlock, toBlock } = {}] = payload.params as Record<string, string>[];
    if (payload.method !== "eth_getLogs" || Number(toBlock) - Number(fromBlock) < this.#logCap) {
      return super._send(payload);
    }
    const refusal: JsonRpcError = { id: payload.id, error: { code: -32005, message: "The block range is too wide" } };
    return [refusal as unknown as JsonRpcResult];
  }
}

import type { Interface, JsonRpcApiProvider, Log, Result, TopicFilter } from "ethers";
import { type BlockHeader, readBlock } from "./chain.js";

export interface GameEvent {
  name: string;
  args: Result;
  blockNumber: number;
  transactionHash: string;
}

export interface BlockRange {
  fromBlock: number;
  toBlock: number;
}

export interface LogQuery extends BlockRange {
  address: string;
  topics?: TopicFilter | undefined;
}

/** Queries in flight at once, which keeps within the rate that public nodes allow. */
const AT_ONCE = 4;
/** Successes in a row, after which a range twice as long is tried: what was refused may have been a busy stretch. */
const PATIENCE = 8;
/** A range that even the strictest nodes serve in one query. */
const CLOSE_ENOUGH = 8;

/** Public nodes limit the blocks or results of one query, each in its own way, so a refused range is halved. */
export async function readLogs(provider: JsonRpcApiProvider, query: LogQuery): Promise<Log[]> {
  const { address, topics } = query;
  const logs: Log[][] = [];
  let next = query.fromBlock;
  let span = query.toBlock - next + 1;
  for (let successes = 0; next <= query.toBlock; ) {
    // A span is tried alone until it has worked.
    const count = Math.min(successes === 0 ? 1 : AT_ONCE, Math.ceil((query.toBlock - next + 1) / span));
    const answers = await Promise.allSettled(
      Array.from({ length: count }, (_, index) => {
        const fromBlock = next + index * span;
        const toBlock = Math.min(query.toBlock, fromBlock + span - 1);
        return provider.getLogs({ address, topics: topics ?? [], fromBlock, toBlock });
      }),
    );
    successes++;
    for (const answer of answers) {
      if (answer.status === "rejected") {
        const refused = Math.min(span, query.toBlock - next + 1);
        if (refused === 1) throw answer.reason;
        [span, successes] = [Math.ceil(refused / 2), 0];
        break;
      }
      logs.push(answer.value);
      next += span;
    }
    if (successes > PATIENCE) [span, successes] = [2 * span, 0];
  }
  return logs.flat();
}

/** Narrows `range` to a few blocks that hold the last one mined at or before `time`, if it has one. */
export async function blocksAround(provider: JsonRpcApiProvider, range: BlockRange, time: number): Promise<BlockRange> {
  if (range.toBlock - range.fromBlock <= CLOSE_ENOUGH) return range;
  const header = async (block: number): Promise<BlockHeader> => (await readBlock(provider, block)) as BlockHeader;
  let [low, high] = await Promise.all([header(range.fromBlock), header(range.toBlock)]);
  while (high.number - low.number > CLOSE_ENOUGH) {
    // Blocks come at a steady rate, so the time tells where to look. The middle bounds the search where they do not.
    const share = (time - low.timestamp) / Math.max(high.timestamp - low.timestamp, 1);
    const guess = low.number + share * (high.number - low.number);
    const probes = [guess - CLOSE_ENOUGH / 2, guess + CLOSE_ENOUGH / 2, (low.number + high.number) / 2];
    const inside = probes.map((block) => Math.min(Math.max(Math.floor(block), low.number + 1), high.number - 1));
    for (const probe of await Promise.all([...new Set(inside)].map(header))) {
      if (probe.timestamp <= time && probe.number > low.number) low = probe;
      if (probe.timestamp > time && probe.number < high.number) high = probe;
    }
  }
  return { fromBlock: low.number, toBlock: high.number };
}

/** Leaves out logs that the ABI does not describe. */
export function decodeEvents(abi: Interface, logs: readonly Log[]): GameEvent[] {
  return logs.flatMap((log) => {
    const event = abi.parseLog(log);
    const { blockNumber, transactionHash } = log;
    return event ? [{ name: event.name, args: event.args, blockNumber, transactionHash }] : [];
  });
}

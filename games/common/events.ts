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

/** Successes in a row, after which a range twice as long is tried: what was refused may have been a busy stretch. */
const PATIENCE = 8;
/** A range that most nodes serve in one query, so that narrowing it further would cost more requests than it saved. */
const CLOSE_ENOUGH = 1000;

/** Public nodes limit the blocks or results of one query, each in its own way, so a refused range is halved. */
export async function readLogs(provider: JsonRpcApiProvider, query: LogQuery): Promise<Log[]> {
  const logs: Log[][] = [];
  let span = query.toBlock - query.fromBlock + 1;
  let successes = 0;
  for (let fromBlock = query.fromBlock; fromBlock <= query.toBlock; ) {
    const toBlock = Math.min(query.toBlock, fromBlock + span - 1);
    try {
      logs.push(await provider.getLogs({ address: query.address, topics: query.topics ?? [], fromBlock, toBlock }));
      fromBlock = toBlock + 1;
      if (++successes % PATIENCE === 0) span *= 2;
    } catch (error) {
      if (toBlock === fromBlock) throw error;
      span = Math.ceil((toBlock - fromBlock + 1) / 2);
      successes = 0;
    }
  }
  return logs.flat();
}

/** Bisects `range` down to a short one that holds the last block mined at or before `time`, if there is one. */
export async function blocksAround(provider: JsonRpcApiProvider, range: BlockRange, time: number): Promise<BlockRange> {
  let { fromBlock, toBlock } = range;
  while (toBlock - fromBlock > CLOSE_ENOUGH) {
    const middle = Math.floor((fromBlock + toBlock) / 2);
    const { timestamp } = (await readBlock(provider, middle)) as BlockHeader;
    if (timestamp <= time) fromBlock = middle;
    else toBlock = middle;
  }
  return { fromBlock, toBlock };
}

/** Leaves out logs that the ABI does not describe. */
export function decodeEvents(abi: Interface, logs: readonly Log[]): GameEvent[] {
  return logs.flatMap((log) => {
    const event = abi.parseLog(log);
    const { blockNumber, transactionHash } = log;
    return event ? [{ name: event.name, args: event.args, blockNumber, transactionHash }] : [];
  });
}

import type { Interface, JsonRpcApiProvider, Log, Result, TopicFilter } from "ethers";

export interface GameEvent {
  name: string;
  args: Result;
  blockNumber: number;
  transactionHash: string;
}

export interface LogQuery {
  address: string;
  topics?: TopicFilter | undefined;
  fromBlock: number;
  toBlock: number;
}

/** Under this many blocks, a refusal is not about the size of the range. */
const SMALLEST_RANGE = 8;

/** Public nodes limit the blocks or results of one query, each in its own way, so a refused range is halved. */
export async function readLogs(provider: JsonRpcApiProvider, query: LogQuery): Promise<Log[]> {
  const logs: Log[][] = [];
  let span = query.toBlock - query.fromBlock + 1;
  for (let fromBlock = query.fromBlock; fromBlock <= query.toBlock; ) {
    const toBlock = Math.min(query.toBlock, fromBlock + span - 1);
    try {
      logs.push(await provider.getLogs({ address: query.address, topics: query.topics ?? [], fromBlock, toBlock }));
      fromBlock = toBlock + 1;
    } catch (error) {
      if (span <= SMALLEST_RANGE) throw error;
      span = Math.ceil(span / 2);
    }
  }
  return logs.flat();
}

/** Leaves out logs that the ABI does not describe. */
export function decodeEvents(abi: Interface, logs: readonly Log[]): GameEvent[] {
  return logs.flatMap((log) => {
    const event = abi.parseLog(log);
    const { blockNumber, transactionHash } = log;
    return event ? [{ name: event.name, args: event.args, blockNumber, transactionHash }] : [];
  });
}

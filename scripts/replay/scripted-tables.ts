import { type BaseContract, type LogDescription, MaxUint256, toQuantity } from "ethers";
import { MAX_SEATS } from "../../games/poker/table.js";
import type { PokerTable } from "../../generated/contracts/PokerTable.js";
import type { TestChain } from "../../toolkit/chain/test-chain.js";

export const TURN_SECONDS = 120;
export const DEAL_SECONDS = 240;
const GAS_LIMIT = toQuantity(2_000_000);

/** The real table contract, with a card source that deals what it is told. Players are the chain's accounts. */
export class ScriptedTables {
  static async deploy(chain: TestChain, name: "PokerTable" | "ReopeningTable" = "PokerTable"): Promise<ScriptedTables> {
    const source = await chain.deploy("ScriptedCards");
    const contract = await chain.deploy<PokerTable>(name, source.target, TURN_SECONDS, DEAL_SECONDS);
    const tables = new ScriptedTables(chain, contract, source, await chain.deploy("PlayChips"));
    await tables.send(0, source, "serve", contract.target);
    for (let player = 0; player <= MAX_SEATS; player++) {
      await tables.send(player, tables.token, "mint", tables.addressOf(player), 2n ** 128n);
      await tables.send(player, tables.token, "approve", contract.target, MaxUint256);
    }
    return tables;
  }

  private constructor(
    readonly chain: TestChain,
    readonly contract: PokerTable,
    readonly source: BaseContract,
    readonly token: BaseContract,
  ) {}

  addressOf(player: number): string {
    return this.chain.accounts[player]?.address as string;
  }

  /** Opens a table at which player n has seat n and the nth stack. */
  async open(stacks: bigint[], bigBlind: bigint, seats: number = stacks.length): Promise<bigint> {
    const [created] = await this.play(0, "createTable", 1, seats, bigBlind, this.token.target);
    const id: bigint = created?.args.tableId;
    for (const [player, stack] of stacks.entries()) await this.play(player, "buyIn", id, stack);
    return id;
  }

  /** Calls the table contract as `player`. */
  play(player: number, method: string, ...args: unknown[]): Promise<LogDescription[]> {
    return this.send(player, this.contract, method, ...args);
  }

  /** Calls the card source. */
  deal(method: "dealCards" | "dealCommunityCards" | "showdown", ...args: unknown[]): Promise<LogDescription[]> {
    return this.send(0, this.source, method, ...args);
  }

  /** Returns the table's events. It skips ethers's estimate and look-ups, which would treble the time of a replay. */
  async send(player: number, to: BaseContract, method: string, ...args: unknown[]): Promise<LogDescription[]> {
    const { provider } = this.chain;
    const data = to.interface.encodeFunctionData(method, args);
    const transaction = { from: this.addressOf(player), to: to.target, data, gas: GAS_LIMIT };
    const hash = await provider.send("eth_sendTransaction", [transaction]);
    const { logs } = await provider.send("eth_getTransactionReceipt", [hash]);
    return logs.flatMap((log: { topics: string[]; data: string }) => this.contract.interface.parseLog(log) ?? []);
  }
}

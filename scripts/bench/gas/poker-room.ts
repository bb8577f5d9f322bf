import type { TransactionReceipt } from "ethers";
import { type BlockHeader, readBlock } from "../../../games/common/chain.js";
import type { ClientOptions, Provers } from "../../../games/common/contract-client.js";
import { requestSeed, secretCommitment } from "../../../games/common/keeper-value.js";
import type { KeeperView } from "../../../games/common/node/keeper/duty.js";
import { MemorySecretStore } from "../../../games/common/secret-store.js";
import { PokerClient } from "../../../games/poker/client.js";
import { Dealer } from "../../../games/poker/node/dealer.js";
import { poker } from "../../../games/poker/node/game.js";
import type { PokerTableState } from "../../../games/poker/state.js";
import type { Deployment } from "../../../prover/deployment/record.js";
import { randomScalar } from "../../../prover/groth16/bn254.js";
import type { TestChain } from "../../../toolkit/chain/test-chain.js";

export const STACK = 10_000n;
export const BIG_BLIND = 100n;

/** The real deployment, with the real dealer taking one step at a time, when it is told to. */
export class PokerRoom {
  readonly dealer: Dealer;
  readonly secret = randomScalar();
  /** What the dealer publishes. */
  url = "https://dealer.example";
  readonly #players: PokerClient[] = [];

  static async open(chain: TestChain, provers: Provers, settings: Record<string, string> = {}): Promise<PokerRoom> {
    const room = new PokerRoom(chain, await chain.deployPlan(poker.plan, settings), provers);
    const { client } = room.dealer;
    await client.send(client.contract.commitSecret.populateTransaction(secretCommitment(room.secret)));
    return room;
  }

  private constructor(
    readonly chain: TestChain,
    readonly deployment: Deployment,
    readonly provers: Provers,
  ) {
    const options = this.optionsFor(poker.keeper?.localAccount as number);
    this.dealer = new Dealer(options, { maxTables: 16, url: () => this.url });
  }

  optionsFor(account: number): ClientOptions {
    const signer = this.chain.accounts[account] as ClientOptions["signer"];
    return { deployment: this.deployment, provers: this.provers, signer, store: new MemorySecretStore() };
  }

  /** The client of a numbered account. */
  player(account: number): PokerClient {
    this.#players[account] ??= new PokerClient(this.optionsFor(account));
    return this.#players[account];
  }

  /** Opens a table at which account n has seat n, and has the dealer accept it. */
  async seat(players: number): Promise<bigint> {
    const id = await this.fillTable(players);
    await this.runDealer();
    return id;
  }

  /** As `seat`, but the table is left waiting for a dealer. */
  async fillTable(players: number): Promise<bigint> {
    const terms = { token: this.player(0).playChips as string, buyIn: STACK, bigBlind: BIG_BLIND, seats: players };
    const id = await this.player(0).createTable(terms);
    for (let account = 0; account < players; account++) await this.player(account).buyIn(id, STACK);
    return id;
  }

  async view(): Promise<KeeperView> {
    const { provider, deployed } = this.dealer.client;
    const head = await this.dealer.client.head();
    const seedOf: KeeperView["seedOf"] = async (purpose, id, block) => {
      const { hash } = (await readBlock(provider, block)) as BlockHeader;
      return requestSeed({
        purpose,
        id,
        chainId: this.deployment.chainId,
        contract: deployed.address,
        blockHash: hash,
      });
    };
    return { head, at: { blockTag: head.number }, secret: this.secret, seedOf };
  }

  /** Does what the dealer has to, until nothing is left. */
  async runDealer(): Promise<TransactionReceipt[]> {
    const [duty] = await this.dealer.duties(await this.view());
    return duty ? [await this.dealer.client.send(duty.prepare()), ...(await this.runDealer())] : [];
  }

  /** Has everyone check or call, until the hand is over or `isFarEnough`. */
  async checkDown(id: bigint, isFarEnough?: (table: PokerTableState) => boolean): Promise<void> {
    for (;;) {
      const table = await this.player(0).table(id);
      if (!table.running || isFarEnough?.(table)) return;
      if (table.turn === undefined) {
        if ((await this.runDealer()).length === 0) throw new Error(`The dealer is stuck in ${table.phase}`);
      } else {
        const own = await this.player(table.turn).table(id);
        await this.player(table.turn).act(own, { type: own.options?.call ? "call" : "check" });
      }
    }
  }
}

import {
  type BaseContract,
  Contract,
  getAddress,
  type JsonRpcApiProvider,
  type TopicFilter,
  type TransactionReceipt,
  type TransactionRequest,
} from "ethers";
import { type DeployedContract, type Deployment, deployedContract } from "../../prover/deployment/record.js";
import { ArtifactError, SheepskinError } from "../../prover/errors.js";
import { type ProofResult, type ProofSource, toCalldata } from "../../prover/groth16/proof.js";
import { type Account, type BlockHeader, confirmationsFor, pollIntervalFor, providerOf, readBlock } from "./chain.js";
import { COMMON_ERRORS, type ErrorSentences, explainChainError } from "./chain-errors.js";
import { decodeEvents, type GameEvent, readLogs } from "./events.js";
import type { Secret, SecretStore } from "./secret-store.js";
import { sendTransaction, type TransactionUpdate, untilSettled } from "./transactions.js";

/** From a circuit's name to its prover, in this process, in a browser or over REST. */
export type Provers = (circuit: string) => ProofSource | Promise<ProofSource>;

export interface ClientOptions {
  deployment: Deployment;
  signer: Account;
  provers: Provers;
  store: SecretStore;
  /** Blocks to wait before revealing anything. The default depends on the chain. */
  confirmations?: number | undefined;
  onTransaction?: ((update: TransactionUpdate & { method: string }) => void) | undefined;
}

/** The `Proof` struct of contracts/common/Proofs.sol. */
export interface ProofStruct {
  a: [string, string];
  b: [[string, string], [string, string]];
  c: [string, string];
}

export function toProofStruct(result: ProofResult): ProofStruct {
  const [a, b, c] = toCalldata(result);
  return { a, b, c };
}

/** What every game's client does with its contract. It keeps no state that the chain and the store do not hold. */
export class ContractClient<C extends BaseContract> {
  readonly contract: C;
  readonly deployed: DeployedContract;
  readonly provider: JsonRpcApiProvider;
  /** The signer's address. */
  readonly player: string;
  readonly confirmations: number;
  readonly pollMs: number;
  protected readonly options: ClientOptions;
  readonly #name: string;
  readonly #sentences: ErrorSentences;
  #onRightChain = false;

  constructor(name: string, options: ClientOptions, sentences: ErrorSentences = {}) {
    const { deployment, signer } = options;
    this.options = options;
    this.deployed = deployedContract(deployment, name);
    this.contract = new Contract(this.deployed.address, this.deployed.abi, signer) as unknown as C;
    this.provider = providerOf(signer);
    this.player = getAddress(signer.address);
    this.confirmations = options.confirmations ?? confirmationsFor(deployment.chainId);
    this.pollMs = pollIntervalFor(deployment.chainId);
    this.#name = name;
    this.#sentences = { ...COMMON_ERRORS, ...sentences };
  }

  /** The newest block. */
  head(): Promise<BlockHeader> {
    return this.explained(async () => {
      if (!this.#onRightChain) await this.#checkChain();
      return (await readBlock(this.provider, "latest")) as BlockHeader;
    });
  }

  /** Runs calls against the newest block. Pass `at` as each call's last argument, and they all see the same state. */
  async read<T>(calls: (at: { blockTag: number }, head: BlockHeader) => Promise<T>): Promise<T> {
    const head = await this.head();
    return this.explained(() => calls({ blockTag: head.number }, head));
  }

  /** The newest block that is deep enough to reveal a secret on. */
  confirmedBlock(head: BlockHeader): number {
    return Math.max(head.number - this.confirmations, this.deployed.blockNumber);
  }

  /** Sends `contract.method.populateTransaction(…)` and waits until it is mined. Throws `ContractError` on a revert. */
  send(transaction: TransactionRequest | Promise<TransactionRequest>): Promise<TransactionReceipt> {
    return this.explained(async () => {
      const request = await transaction;
      // The wallet may have changed network, or the local chain restarted, since the last check.
      await this.#checkChain();
      const method = this.contract.interface.getFunction(request.data?.slice(0, 10) ?? "0x")?.name ?? "transaction";
      const onUpdate = (update: TransactionUpdate): void => this.options.onTransaction?.({ ...update, method });
      return sendTransaction(this.options.signer, request, { onUpdate });
    });
  }

  /** Waits for this account's transactions in flight. After a crash or a reload, call it before deciding anything. */
  settle(signal?: AbortSignal): Promise<void> {
    return this.explained(() => untilSettled(this.options.signer, this.pollMs, signal));
  }

  /** This contract's events in a receipt. */
  eventsIn(receipt: TransactionReceipt): GameEvent[] {
    const address = this.deployed.address.toLowerCase();
    const own = receipt.logs.filter((log) => log.address.toLowerCase() === address);
    return decodeEvents(this.contract.interface, own);
  }

  /** Past events, oldest first; by default all since the deployment. */
  async events(query: {
    topics?: TopicFilter | undefined;
    fromBlock?: number;
    toBlock?: number;
  }): Promise<GameEvent[]> {
    const { topics, fromBlock = this.deployed.blockNumber, toBlock = (await this.head()).number } = query;
    const { address } = this.deployed;
    const logs = await this.explained(() => readLogs(this.provider, { address, topics, fromBlock, toBlock }));
    return decodeEvents(this.contract.interface, logs);
  }

  async prove(circuit: string, input: object): Promise<ProofResult> {
    return (await this.options.provers(circuit)).prove(input);
  }

  /**
   * Throws unless the verifier at this address accepts the proof. Call it before staking, with a proof of each circuit
   * that the game will need: a player whose key does not match could never move, and would forfeit.
   */
  async requireVerifierAccepts(verifier: string, circuit: string, result: ProofResult): Promise<void> {
    const signals = `uint256[${result.publicSignals.length}]`;
    const abi = [`function verifyProof(uint256[2], uint256[2][2], uint256[2], ${signals}) view returns (bool)`];
    const verifyProof = new Contract(verifier, abi, this.provider).getFunction("verifyProof");
    if (await this.explained(() => verifyProof(...toCalldata(result)))) return;
    throw new ArtifactError(
      `The chain's verifier for ${circuit} refuses proofs made with this key, so nothing was staked. ` +
        "Use the key that the game was deployed with.",
    );
  }

  /** Stores a secret under the commitment that hides it. Await this before sending the commitment anywhere. */
  async keepSecret(commitment: bigint, secret: Secret): Promise<void> {
    await this.options.store.add({ deployment: this.deployed.blockHash, name: this.#secretName(commitment), secret });
  }

  findSecret(commitment: bigint): Promise<Secret | undefined> {
    return this.options.store.get({ deployment: this.deployed.blockHash, name: this.#secretName(commitment) });
  }

  /** `Key` names what was stored. */
  async secretOf<Key extends string = string>(commitment: bigint): Promise<Record<Key, string>> {
    const secret = await this.findSecret(commitment);
    if (secret) return secret as Record<Key, string>;
    throw new SheepskinError(
      "secret_missing",
      "The secret behind your commitment is not in this store. Import it from where you started the game.",
    );
  }

  /** Runs `work`, and turns whatever ethers throws into a sentence. */
  async explained<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw explainChainError(error, this.contract.interface, this.#sentences);
    }
  }

  #secretName(commitment: bigint): string {
    return `${this.#name.toLowerCase()}-${commitment}`;
  }

  /** ETH sent to the same address on another chain would be lost. */
  async #checkChain(): Promise<void> {
    const block = await readBlock(this.provider, this.deployed.blockNumber);
    if (block?.hash !== this.deployed.blockHash) {
      const expected = this.options.deployment.chainId;
      const actual = Number(await this.provider.send("eth_chainId", []));
      const message =
        actual === expected
          ? `Chain ${actual} does not hold this deployment of ${this.#name}. A local chain starts empty each time.`
          : `${this.#name} is on chain ${expected}, but the signer is connected to chain ${actual}.`;
      throw new SheepskinError("wrong_chain", message);
    }
    this.#onRightChain = true;
  }
}

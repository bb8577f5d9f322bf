import { type BaseContract, type BrowserProvider, Contract, ContractFactory, JsonRpcSigner, toQuantity } from "ethers";
import { LOCAL_ACCOUNTS, localWallet } from "../../prover/deployment/local-chain.js";
import { type DeployPlan, verifierName } from "../../prover/deployment/plan.js";
import { type DeployedContract, type Deployment, deployedContract } from "../../prover/deployment/record.js";
import { findProject, type Project } from "../build/project.js";
import type { CompiledContract } from "../contracts/compile.js";
import { findContract, link } from "../contracts/link.js";
import { decodeRevert, type Revert } from "../contracts/revert.js";
import { buildRelease, deployUnrecorded } from "../deploy/deploy-project.js";
import { readPlans } from "../deploy/plan-file.js";
import { createDevChain, type DevChain } from "./dev-chain.js";

type Accounts = [JsonRpcSigner, JsonRpcSigner, JsonRpcSigner, JsonRpcSigner, ...JsonRpcSigner[]];

/** An EVM in this process for tests and benchmarks. It opens no port and needs no closing. */
export class TestChain {
  readonly provider: BrowserProvider;
  /** Twenty funded accounts. The first one deploys. */
  readonly accounts: Accounts;
  /** Serves this chain over HTTP, for code that takes an RPC URL. */
  readonly listen: DevChain["listen"];
  readonly #contracts: CompiledContract[];
  readonly #project: Project;
  #libraries = new Map<string, Promise<string>>();

  /** `contracts` are those that it can deploy, and `project` has the circuits of their verifiers. */
  static async start(contracts: CompiledContract[], project: Project = findProject()): Promise<TestChain> {
    return new TestChain(await createDevChain(), contracts, project);
  }

  private constructor({ provider, listen }: DevChain, contracts: CompiledContract[], project: Project) {
    this.#project = project;
    this.provider = provider;
    this.listen = listen;
    this.#contracts = contracts;
    const signer = (_: unknown, index: number): JsonRpcSigner =>
      new JsonRpcSigner(provider, localWallet(index).address);
    this.accounts = Array.from({ length: LOCAL_ACCOUNTS }, signer) as Accounts;
  }

  /** Deploys by Solidity name, with its libraries. As in ethers, a last argument may hold overrides such as `value`. */
  async deploy<T extends BaseContract = Contract>(name: string, ...args: unknown[]): Promise<T> {
    const contract = findContract(this.#contracts, name);
    const bytecode = await link(contract, (library) => this.#library(library));
    return (await new ContractFactory(contract.abi, bytecode, this.accounts[0]).deploy(...args)) as unknown as T;
  }

  /** Deploys the verifier of the key that `sheepskin build` has for this circuit, building first if need be. */
  async deployVerifier(circuit: string): Promise<Contract> {
    return this.#attach(deployedContract(await this.#run([], [circuit], {}), verifierName(circuit)));
  }

  /** Runs plans as `sheepskin deploy` does, but with the record in memory. Each call deploys afresh. */
  deployPlan(plans: DeployPlan | DeployPlan[], settings: Record<string, string> = {}): Promise<Deployment> {
    return this.#run([plans].flat(), [], settings);
  }

  /** Runs the project's `deploy.json`, and gives its contracts by name, connected to the first account. */
  async deployProject(settings: Record<string, string> = {}): Promise<Record<string, Contract>> {
    const { contracts } = await this.deployPlan(await readPlans(this.#project.root), settings);
    return Object.fromEntries(Object.entries(contracts).map(([name, contract]) => [name, this.#attach(contract)]));
  }

  #attach({ address, abi }: DeployedContract): Contract {
    return new Contract(address, abi, this.accounts[0]);
  }

  async #run(plans: DeployPlan[], circuits: string[], settings: Record<string, string>): Promise<Deployment> {
    const release = await buildRelease(this.#project, plans, circuits);
    const contracts = [...release.contracts, ...this.#contracts];
    const options = { provider: this.provider, signer: localWallet(0, this.provider), settings };
    return (await deployUnrecorded({ ...release, contracts }, options)).record;
  }

  #library(name: string): Promise<string> {
    const address = this.#libraries.get(name) ?? this.deploy(name).then((library) => library.getAddress());
    this.#libraries.set(name, address);
    return address;
  }

  /** The latest block's timestamp. */
  async now(): Promise<number> {
    return Number((await this.provider.send("eth_getBlockByNumber", ["latest", false])).timestamp);
  }

  /** Mines a block this many seconds after the latest. */
  async advanceTime(seconds: number | bigint): Promise<void> {
    await this.setNextTimestamp((await this.now()) + Number(seconds));
    await this.provider.send("evm_mine", []);
  }

  /** Gives the next block, and so the next transaction, an exact timestamp. */
  async setNextTimestamp(timestamp: number | bigint): Promise<void> {
    await this.provider.send("evm_setNextBlockTimestamp", [toQuantity(timestamp)]);
  }

  async mine(blocks = 1): Promise<void> {
    // hardhat_mine would skip over most of the blocks, and leave `blockhash` of those undefined.
    for (let count = 0; count < blocks; count++) await this.provider.send("evm_mine", []);
  }

  /** Puts all the transactions that `send` makes into one block. It must not wait for their receipts. */
  async inOneBlock<T>(send: () => Promise<T>): Promise<T> {
    await this.provider.send("evm_setAutomine", [false]);
    try {
      return await send();
    } finally {
      await this.mine();
      await this.provider.send("evm_setAutomine", [true]);
    }
  }

  /** Returns a function that puts the chain back as it is now, any number of times. */
  async snapshot(): Promise<() => Promise<void>> {
    const libraries = new Map(this.#libraries);
    let id = await this.provider.send("evm_snapshot", []);
    return async () => {
      if (!(await this.provider.send("evm_revert", [id]))) {
        throw new Error("This snapshot is gone, because an earlier one was restored");
      }
      id = await this.provider.send("evm_snapshot", []);
      this.#libraries = new Map(libraries);
    };
  }

  /** The name and arguments of the custom error that a call reverts with. Throws if the call succeeds. */
  async revertOf(call: Promise<unknown>): Promise<Revert> {
    const error = await call.then(
      () => Promise.reject(new Error("Expected a revert, but the call succeeded")),
      (reason) => reason,
    );
    // ethers finds the data of a failed call or estimate, but not that of a transaction that was mined.
    const data = error?.data ?? error?.error?.data;
    if (typeof data !== "string") throw error;
    if (data === "0x") return { name: "", args: [] };
    const revert = decodeRevert(this.#contracts, data);
    if (!revert) throw error;
    return revert;
  }
}

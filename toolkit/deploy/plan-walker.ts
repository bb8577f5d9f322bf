import {
  AbiCoder,
  concat,
  type Fragment,
  getAddress,
  getUint,
  Interface,
  keccak256,
  type TransactionRequest,
  toUtf8Bytes,
} from "ethers";
import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { sha256 } from "../../prover/artifacts/digest.js";
import { localWallet } from "../../prover/deployment/local-chain.js";
import {
  type Argument,
  type CallStep,
  type DeployPlan,
  type DeployStep,
  type Reference,
  verifierName,
} from "../../prover/deployment/plan.js";
import type { DeployedKey, DeploymentRecord, PlannedContract } from "../../prover/deployment/record.js";
import type { CompiledContract } from "../contracts/compile.js";
import { findContract, link, qualifiedName } from "../contracts/link.js";
import type { Target } from "./chain-checks.js";
import { DeployError, reasonOf } from "./errors.js";

/** What a walk does at each step: a rehearsal only checks, and the real run sends. */
export interface Actions {
  /** Returns the contract's address. */
  create(
    name: string,
    compiled: CompiledContract,
    planned: PlannedContract,
    request: TransactionRequest,
  ): Promise<string>;
  call(call: PlannedCall, request: TransactionRequest): Promise<void>;
}

export interface PlannedCall {
  /** Its key in the record's `calls`, which starts with the label and a space. */
  name: string;
  /** `Contract.method` */
  label: string;
  plan: string;
}

export interface WalkInputs extends Target {
  contracts: CompiledContract[];
  circuits: BuiltCircuit[];
  settings: Record<string, string>;
  deployer: string;
  record: DeploymentRecord;
}

/** Turns plans into transactions, in order, with each reference resolved and each contract taken once. */
export class PlanWalker {
  readonly #inputs: WalkInputs;
  readonly #actions: Actions;
  readonly #done = new Map<string, { address: string; abi: Interface; creationHash: string }>();

  constructor(inputs: WalkInputs, actions: Actions) {
    this.#inputs = inputs;
    this.#actions = actions;
  }

  async walk(plan: DeployPlan): Promise<void> {
    const calls: string[] = [];
    for (const step of plan.steps) {
      if (step.localOnly && !this.#inputs.local) continue;
      if ("deploy" in step) await this.#deploy(step);
      else await this.#call(plan.name, step, calls);
    }
  }

  verifier(name: string): Promise<string> {
    const circuit = this.#inputs.circuits.find((circuit) => circuit.name === name);
    if (!circuit) throw new DeployError(`The plan needs a verifier for ${name}, but there is no such circuit`);
    const { fingerprint, keyKind, contributors } = circuit;
    const contract = verifierName(name);
    return this.#deploy(
      { deploy: `${contract}.sol:${contract}` },
      { circuit: name, fingerprint, keyKind, contributors },
    );
  }

  async #deploy(step: DeployStep, key?: DeployedKey): Promise<string> {
    const compiled = findContract(this.#inputs.contracts, step.deploy);
    const name = step.as ?? compiled.name;
    const abi = new Interface(compiled.abi);
    const libraries: Record<string, string> = {};
    const code = await link(compiled, async (library) => {
      libraries[library] = await this.#deploy({ deploy: library });
      return libraries[library];
    });
    const { encoded: constructorArguments, value } = await this.#encode(name, step, abi.deploy);
    const data = concat([code, constructorArguments]);
    const creationHash = keccak256(data);

    const done = this.#done.get(name);
    if (done?.creationHash === creationHash) return done.address;
    if (done)
      throw new DeployError(`Two steps deploy different contracts as ${name}. Give one another name with "as".`);
    const standardJson = `${this.#inputs.chainId}/${sha256(compiled.standardJson).slice(0, 16)}.solc-input.json`;
    const source = {
      name: qualifiedName(compiled),
      compiler: compiled.compiler,
      standardJson,
      constructorArguments,
      libraries,
    };
    const planned = { creationHash, source, ...(key && { key }), abi: compiled.abi };
    const address = await this.#actions.create(name, compiled, planned, { data, value });
    this.#done.set(name, { address, abi, creationHash });
    return address;
  }

  async #call(plan: string, step: CallStep, earlier: string[]): Promise<void> {
    const { address: to, abi } = this.#deployed(step.call);
    const label = `${step.call}.${step.method}`;
    const method = abi.getFunction(step.method);
    if (!method) throw new DeployError(`The plan calls ${label}, but there is no such function`);
    const { encoded, value } = await this.#encode(label, step, method);
    const data = concat([method.selector, encoded]);
    // A call is known by what it does, so that editing the plan around it does not repeat it. A plan may make the
    // same call twice, so earlier ones are counted.
    const effect = `${to} ${data} ${value}`;
    const repeats = earlier.filter((other) => other === effect).length;
    earlier.push(effect);
    const id = keccak256(toUtf8Bytes(`${effect} ${repeats}`)).slice(2, 18);
    await this.#actions.call({ name: `${label} ${id}`, label, plan }, { to, data, value });
  }

  async #encode(
    label: string,
    step: DeployStep | CallStep,
    { inputs }: Fragment,
  ): Promise<{ encoded: string; value: bigint }> {
    const args = (await this.#resolve(step.args ?? [])) as unknown[];
    const value = await this.#resolve(step.value ?? 0);
    try {
      if (args.length !== inputs.length)
        throw new Error(`it takes ${inputs.length}, and the plan gives ${args.length}`);
      const values = inputs.map((input, index) => input.walk(args[index], strictBoolean));
      return { encoded: AbiCoder.defaultAbiCoder().encode(inputs, values), value: getUint(value as string) };
    } catch (cause) {
      throw new DeployError(`The arguments of ${label} do not fit: ${reasonOf(cause)}`, { cause });
    }
  }

  async #resolve(argument: Argument): Promise<unknown> {
    if (!Array.isArray(argument)) return typeof argument === "object" ? this.#lookUp(argument) : argument;
    const values: unknown[] = [];
    for (const item of argument) values.push(await this.#resolve(item));
    return values;
  }

  async #lookUp(reference: Reference): Promise<unknown> {
    const { local, deployer, settings } = this.#inputs;
    if ("verifier" in reference) return this.verifier(reference.verifier);
    if ("contract" in reference) return this.#deployed(reference.contract).address;
    if ("account" in reference) {
      if (reference.account === "deployer") return deployer;
      if (local) return localWallet(reference.account).address;
      throw new DeployError(`The plan uses account ${reference.account}, which only the local chain has`);
    }
    const value = settings[reference.setting] ?? (local ? reference.local : undefined) ?? reference.default;
    if (value === undefined) throw new DeployError(`This deployment needs --set ${reference.setting}=<value>`);
    return this.#resolve(value);
  }

  /** A contract from an earlier step or, failing that, from an earlier deployment. */
  #deployed(name: string): { address: string; abi: Interface } {
    const done = this.#done.get(name);
    if (done) return done;
    const { contracts } = this.#inputs.record;
    const recorded = Object.hasOwn(contracts, name) ? contracts[name] : undefined;
    if (!recorded) throw new DeployError(`The plan refers to ${name} before any step deploys it`);
    return { address: getAddress(recorded.address), abi: new Interface(recorded.abi) };
  }
}

/** ethers would encode any text as true, "false" included. */
function strictBoolean(type: string, value: unknown): unknown {
  if (type !== "bool") return value;
  if (!/^(true|false)$/i.test(String(value))) throw new Error(`${value} is neither true nor false`);
  return String(value).toLowerCase() === "true";
}

/** Every reference in a plan's steps, at any depth. */
export function referencesOf({ steps }: DeployPlan): Reference[] {
  const within = (argument: Argument | undefined): Reference[] => {
    if (Array.isArray(argument)) return argument.flatMap(within);
    if (typeof argument !== "object") return [];
    return "setting" in argument ? [argument, ...within(argument.local), ...within(argument.default)] : [argument];
  };
  return steps.flatMap(({ args, value }) => [...within(args), ...within(value)]);
}

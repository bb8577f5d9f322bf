import { dataSlice, getAddress, getBytes, type TransactionRequest } from "ethers";
import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { isLocalChain } from "../../prover/deployment/local-chain.js";
import type { DeployPlan } from "../../prover/deployment/plan.js";
import type { Step } from "../../prover/deployment/record.js";
import { DEVELOPMENT_NOTICE } from "../build/verifier.js";
import type { CompiledContract } from "../contracts/compile.js";
import { decodeRevert } from "../contracts/revert.js";
import { checkBlockhash, checkDeployer, checkDevelopmentKey, checkKey } from "./chain-checks.js";
import { DeployError, reasonOf } from "./errors.js";
import { Journal, type JournalOptions } from "./journal.js";
import { type Actions, PlanWalker, referencesOf, type WalkInputs } from "./plan-walker.js";

/** EIP-170 */
const MAX_CODE_BYTES = 24_576;

export interface DeployChoices {
  /** Values for the plans' `setting` references. */
  settings?: Record<string, string> | undefined;
  /** Lets development keys onto a known testnet. */
  allowDevKeys?: boolean | undefined;
  /** Deploys a contract again if it has changed. On the local chain that needs no asking. */
  replace?: boolean | undefined;
}

export interface RunOptions extends JournalOptions, DeployChoices {
  plans: DeployPlan[];
  /** Each of these gets its verifier deployed. */
  circuits: BuiltCircuit[];
  /** The plans' contracts and the circuits' verifiers. */
  contracts: CompiledContract[];
  /** Runs when every check has passed, before the first new transaction. */
  onApproved?(local: boolean): Promise<void>;
  /** Stores a contract's compiler input where its record will say. */
  saveSource?(path: string, standardJson: string): Promise<void>;
}

/** Brings the chain and `record` up to what the plans say. Returns the names of what had to be deployed. */
export async function runPlans(options: RunOptions): Promise<string[]> {
  const { provider, signer, record, plans, circuits, contracts, allowDevKeys = false } = options;
  // A run that leaves a setting out must not put its default back on chain.
  const settings = { ...record.settings, ...options.settings };
  const target = { chainId: record.chainId, local: await isLocalChain(provider) };
  const inputs = { ...target, contracts, circuits, settings, record, deployer: await signer.getAddress() };
  const walk = async (actions: Actions): Promise<void> => {
    const walker = new PlanWalker(inputs, actions);
    for (const { name } of circuits) await walker.verifier(name);
    for (const plan of plans) await walker.walk(plan);
  };

  for (const circuit of circuits) checkKey(circuit, target, allowDevKeys);
  checkDeployer(inputs.deployer, target);
  checkSettings(plans, options.settings ?? {});
  const chancy = plans.find((plan) => plan.usesBlockhash);
  if (chancy && !target.local) await checkBlockhash(provider, chancy.name, target);

  const journal = new Journal(options);
  const created = await journal.resume();
  const plannedCalls = new Set<string>();
  await walk(rehearsal(inputs, options, plannedCalls));
  record.settings = settings;
  await options.onApproved?.(target.local);
  await walk(performance(options, journal, plannedCalls, created));
  return created;
}

/** A misspelt setting would otherwise leave its default in place, for good. */
function checkSettings(plans: DeployPlan[], settings: Record<string, string>): void {
  const known = new Set(plans.flatMap(referencesOf).flatMap((item) => ("setting" in item ? [item.setting] : [])));
  const unknown = Object.keys(settings).find((name) => !known.has(name));
  if (unknown) {
    throw new DeployError(
      `There is no setting named ${unknown}. This deployment has: ${[...known].join(", ") || "none"}`,
    );
  }
}

/** Goes through every step without sending, so that a fault in the last one costs nothing. */
function rehearsal(
  inputs: WalkInputs,
  { replace, allowDevKeys = false }: DeployChoices,
  plannedCalls: Set<string>,
): Actions {
  const { record, local } = inputs;
  return {
    async create(name, { runtime, standardJson }, { creationHash }) {
      // A verifier may also have been pasted into the project's own contracts.
      if (standardJson.includes(DEVELOPMENT_NOTICE)) checkDevelopmentKey(`The source of ${name}`, inputs, allowDevKeys);
      const size = runtime.bytecode.length / 2;
      if (size > MAX_CODE_BYTES) {
        throw new DeployError(`${name} is ${size} bytes of code, and a contract may have ${MAX_CODE_BYTES}`);
      }
      const existing = record.contracts[name];
      if (existing?.creationHash === creationHash) return existing.address;
      if (existing && !local && !replace) {
        throw new DeployError(
          `${name} is deployed at ${existing.address}, but its code, key or arguments have changed since. Pass ` +
            "--replace to deploy a new one; the old one stays on chain, with any funds that it holds.",
        );
      }
      return getAddress(dataSlice(creationHash, 12));
    },
    async call({ name }) {
      plannedCalls.add(name);
    },
  };
}

function performance(options: RunOptions, journal: Journal, plannedCalls: Set<string>, created: string[]): Actions {
  const { provider, record, contracts, onProgress, saveSource } = options;
  const send = (step: Step, request: TransactionRequest): Promise<void> =>
    journal.send(step, request).catch((cause) => {
      if (cause instanceof DeployError) throw cause;
      throw new DeployError(`${step.name} failed: ${revertOf(cause, contracts) ?? reasonOf(cause)}`, { cause });
    });
  return {
    async create(name, compiled, contract, request) {
      await saveSource?.(contract.source.standardJson, compiled.standardJson);
      if (record.contracts[name]?.creationHash !== contract.creationHash) {
        onProgress?.(`Deploying ${name}`);
        await send({ name, contract }, request);
        created.push(name);
      }
      const address = record.contracts[name]?.address as string;
      if (!isCodeOf(compiled, await provider.getCode(address))) {
        throw new DeployError(`The code at ${address} is not what ${name} compiles to`);
      }
      return address;
    },
    async call({ name, label, plan }, request) {
      plannedCalls.add(name);
      if (record.calls[name]) return;
      // This call undoes the one whose place it takes in the plan, so going back to those arguments must send again.
      for (const [other, made] of Object.entries(record.calls)) {
        if (made.plan === plan && other.startsWith(`${label} `) && !plannedCalls.has(other)) delete record.calls[other];
      }
      onProgress?.(`Calling ${label}`);
      await send({ name, plan }, request);
    },
  };
}

function isCodeOf({ runtime }: CompiledContract, code: string): boolean {
  const expected = getBytes(`0x${runtime.bytecode.replace(/__\$\w{34}\$__/g, "0".repeat(40))}`);
  const actual = getBytes(code);
  for (const { start, length } of runtime.filledIn) actual.fill(0, start, start + length);
  return Buffer.from(expected).equals(actual);
}

function revertOf(error: { data?: unknown }, contracts: CompiledContract[]): string | undefined {
  const revert = typeof error.data === "string" ? decodeRevert(contracts, error.data) : undefined;
  return revert && `it reverts with ${revert.name}(${revert.args.join(", ")})`;
}

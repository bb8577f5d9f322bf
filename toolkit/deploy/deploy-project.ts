import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonRpcApiProvider, Signer } from "ethers";
import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import { LOCAL_CHAIN_ID } from "../../prover/deployment/local-chain.js";
import type { DeployPlan } from "../../prover/deployment/plan.js";
import type { DeploymentRecord } from "../../prover/deployment/record.js";
import { type BuildOptions, buildCircuits } from "../build/build-circuit.js";
import { listFiles, writeAtomically } from "../build/files.js";
import { keepKey } from "../build/kept-keys.js";
import { withLock } from "../build/lock.js";
import { type Project, selectCircuits } from "../build/project.js";
import { type CompiledContract, compileContracts } from "../contracts/compile.js";
import { importsOf } from "../contracts/sources.js";
import { compileVerifiers } from "../contracts/verifiers.js";
import { referencesOf } from "./plan-walker.js";
import { emptyRecord, loadRecord, recordPath } from "./record-file.js";
import { type DeployChoices, runPlans } from "./run-plans.js";

/** Plans, with everything built that they deploy. */
export interface Release {
  plans: DeployPlan[];
  circuits: BuiltCircuit[];
  contracts: CompiledContract[];
}

/** Builds what the plans need, and the verifiers of `circuitNames` besides. */
export async function buildRelease(
  project: Project,
  plans: DeployPlan[],
  circuitNames: string[],
  { onProgress }: BuildOptions = {},
): Promise<Release> {
  const needed = plans.flatMap(referencesOf).flatMap((item) => ("verifier" in item ? [item.verifier] : []));
  const names = [...circuitNames, ...needed, ...(plans.length > 0 ? await importedVerifiers(project) : [])];
  const options = { cache: project.cache, onProgress };
  const circuits = await buildCircuits(project, names.length > 0 ? selectCircuits(project, names) : [], options);
  const contracts = await Promise.all([
    plans.length > 0 ? compileContracts(project.sources, "contracts", options) : [],
    compileVerifiers(circuits, options),
  ]);
  return { plans, circuits, contracts: contracts.flat() };
}

/** A contract may import a verifier's source from its build, which then has to be fresh, checked and kept too. */
async function importedVerifiers({ sources }: Project): Promise<string[]> {
  const paths = (await listFiles(join(sources, "contracts"))).filter((path) => path.endsWith(".sol"));
  const imports = paths.flatMap((path) => importsOf(readFileSync(path, "utf8")));
  return imports.flatMap((path) => /\.sheepskin\/circuits\/([^/]+)\//.exec(path)?.[1] ?? []);
}

export interface DeployOptions extends DeployChoices, BuildOptions {
  provider: JsonRpcApiProvider;
  signer: Signer;
}

export interface DeployResult {
  record: DeploymentRecord;
  /** Where the record is kept, if anywhere. */
  path?: string;
  /** What this run deployed. The rest of the record was there already. */
  created: string[];
}

/** For a local chain that ends with this process and that nobody else can reach: no file is read or written. */
export async function deployUnrecorded(release: Release, options: DeployOptions): Promise<DeployResult> {
  const record = emptyRecord(LOCAL_CHAIN_ID);
  return { record, created: await runPlans({ ...release, ...options, record, async save() {} }) };
}

/** Deploys what `deployments/<chainId>.json` does not have yet, and keeps that file up to date at each step. */
export async function deployRelease(project: Project, release: Release, options: DeployOptions): Promise<DeployResult> {
  const path = recordPath(project.root, Number(await options.provider.send("eth_chainId", [])));
  return withLock(path, async () => {
    const record = await loadRecord(project.root, options.provider);
    const created = await runPlans({
      ...release,
      ...options,
      record,
      save: () => writeAtomically(path, `${JSON.stringify(record, null, 2)}\n`),
      saveSource: (file, standardJson) => writeAtomically(join(dirname(path), file), standardJson),
      async onApproved(local) {
        // A verifier that outlives its key can never be satisfied again, and nor can the games that use it.
        if (!local) for (const circuit of release.circuits) await keepKey(project, circuit);
      },
    });
    return { record, path, created };
  });
}

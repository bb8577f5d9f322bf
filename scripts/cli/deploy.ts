// What `sheepskin deploy` and the script for `hardhat run` both do, once each has a chain and an account.
import { relative } from "node:path";
import { verifierName } from "../../prover/deployment/plan.js";
import type { DeployedKey } from "../../prover/deployment/record.js";
import { InputError } from "../../prover/errors.js";
import { circuitNames, findProject } from "../../toolkit/build/project.js";
import {
  buildRelease,
  type DeployOptions,
  deployRelease,
  deployUnrecorded,
} from "../../toolkit/deploy/deploy-project.js";
import { progress, report } from "./output.js";
import { plansOf } from "./project.js";
import { table } from "./table.js";

/** `names` are those of plans, circuits or verifiers. None means all. */
export async function deployNamed(
  names: string[],
  { unrecorded, ...choices }: DeployOptions & { unrecorded?: boolean },
): Promise<void> {
  const project = findProject();
  const [plans, circuits] = [await plansOf(project), circuitNames(project)];
  const known = [...plans.map(({ name }) => name), ...circuits];
  const unknown = names.find((name) => ![...known, ...circuits.map(verifierName)].includes(name));
  if (unknown) throw new InputError(`There is nothing named ${unknown} to deploy. There is: ${known.join(", ")}`);
  const isChosen = (name: string): boolean => names.length === 0 || names.includes(name);

  const release = await buildRelease(
    project,
    plans.filter(({ name }) => isChosen(name)),
    circuits.filter((name) => isChosen(name) || isChosen(verifierName(name))),
    { onProgress: progress },
  );
  const options = { ...choices, onProgress: progress };
  const { record, path, created } = await (unrecorded
    ? deployUnrecorded(release, options)
    : deployRelease(project, release, options));

  const entries = Object.entries(record.contracts);
  const contracts = entries.map(([name, { address, transactionHash, key }]) => [
    name,
    { address, transactionHash, key },
  ]);
  const rows = entries.map(([name, { address, key }]) => [
    name,
    address,
    created.includes(name) ? "deployed" : "already there",
    key ? describeKey(key) : "",
  ]);
  report(
    { chainId: record.chainId, record: path, created, contracts: Object.fromEntries(contracts) },
    `${table(rows)}\n\n${path ? `Recorded in ${relative(".", path)}` : "Not recorded, as this chain ends with the process"}`,
  );
}

function describeKey({ keyKind, contributors }: DeployedKey): string {
  return keyKind === "ceremony" ? `ceremony key, by ${contributors.join(", ")}` : "development key";
}

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { DeployPlan } from "../../prover/deployment/plan.js";
import { InputError } from "../../prover/errors.js";
import { parseJson } from "../../prover/json.js";

export const PLAN_FILE = "deploy.json";

/** Throws if the value at `path` does not fit. */
type Check = (value: unknown, path: string) => void;

function refuse(path: string, fault: string): never {
  throw new InputError(`${PLAN_FILE}: ${path} ${fault}`);
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const text: Check = (value, path) => (typeof value === "string" && value) || refuse(path, "must be a name in quotes");
const flag: Check = (value, path) => typeof value === "boolean" || refuse(path, "must be true or false");
const account: Check = (value, path) =>
  value === "deployer" || Number.isInteger(value) || refuse(path, 'must be "deployer" or an account\'s number');

const listOf =
  (item: Check): Check =>
  (value, path) => {
    if (!Array.isArray(value)) refuse(path, "must be a list");
    for (const [index, member] of value.entries()) item(member, `${path}[${index}]`);
  };

/** An object of one of several shapes, told apart by their first key. A key that ends in `?` may be left out. */
const oneOf =
  (...shapes: Record<string, Check>[]): Check =>
  (value, path) => {
    const leading = shapes.map((shape) => Object.keys(shape)[0] as string);
    const shape = isObject(value) ? shapes[leading.findIndex((key) => key in value)] : undefined;
    if (!isObject(value) || !shape) refuse(path, `must be an object with "${leading.join('" or "')}"`);
    const keys = Object.keys(shape).map((key) => key.replace("?", ""));
    const unknown = Object.keys(value).find((key) => !keys.includes(key));
    if (unknown !== undefined) refuse(path, `has "${unknown}", but takes only ${keys.join(", ")}`);
    for (const [key, check] of Object.entries(shape)) {
      const name = key.replace("?", "");
      if (name in value || name === key) check(value[name], `${path}.${name}`);
    }
  };

const argument: Check = (value, path) => {
  if (Array.isArray(value)) listOf(argument)(value, path);
  else if (typeof value === "object") reference(value, path);
  else if (typeof value === "number" && !Number.isSafeInteger(value)) {
    refuse(path, "is not a whole number that JSON holds exactly. Write its digits in quotes.");
  }
};
const reference = oneOf(
  { verifier: text },
  { contract: text },
  { account },
  { setting: text, "local?": argument, "default?": argument },
);
const transaction = { "args?": listOf(argument), "value?": argument, "localOnly?": flag };
const step = oneOf({ deploy: text, "as?": text, ...transaction }, { call: text, method: text, ...transaction });
const plan = oneOf({ name: text, steps: listOf(step), "usesBlockhash?": flag });

/** A project's `deploy.json`: one plan, or a list of them. Without the file there are only verifiers to deploy. */
export async function readPlans(root: string): Promise<DeployPlan[]> {
  const path = join(root, PLAN_FILE);
  if (!existsSync(path)) return [];
  const plans = parseJson(await readFile(path), PLAN_FILE);
  if (Array.isArray(plans)) listOf(plan)(plans, "plans");
  else plan(plans, "plan");
  return [plans].flat() as DeployPlan[];
}

// What commands need of the project in the current folder.
import type { BuiltCircuit } from "../../prover/artifacts/built-circuit.js";
import type { DeployPlan } from "../../prover/deployment/plan.js";
import { buildCircuits } from "../../toolkit/build/build-circuit.js";
import { findProject, type Project, selectCircuits } from "../../toolkit/build/project.js";
import { progress } from "./output.js";

/** The named circuits, or all, each built first if it is stale. */
export function builtCircuits(names?: string[], project: Project = findProject()): Promise<BuiltCircuit[]> {
  return buildCircuits(project, selectCircuits(project, names), { onProgress: progress });
}

export async function builtCircuit(name: string): Promise<BuiltCircuit> {
  return (await builtCircuits([name]))[0] as BuiltCircuit;
}

export async function plansOf(project: Project): Promise<DeployPlan[]> {
  if (project.bundled) return (await import("../../games/list.js")).GAMES.map((game) => game.plan);
  return (await import("../../toolkit/deploy/plan-file.js")).readPlans(project.root);
}

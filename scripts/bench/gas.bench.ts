import { type Figures, findSuites } from "./suites.js";

/** Every game's gas, from the suites in gas/. */
export default async function gas(): Promise<Figures> {
  const figures: Figures = {};
  for (const game of (await findSuites(new URL("gas/", import.meta.url))).values())
    Object.assign(figures, await game());
  return figures;
}

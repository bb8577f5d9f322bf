// The kernel's exports; ../kernel.ts gives their types. Functions on points work in the group last selected.
export { selectGroup } from "./coordinate.js";
export { multiplyFixedBase, reserveMultiples } from "./fixed-base.js";
export { unpackLane } from "./lanes.js";
export { msm } from "./msm.js";
export { addPoints, exportPoint, multiplyPoint, setInfinity } from "./projective.js";
export { fillRoots, quotient, scaleTerms } from "./quotient.js";
export { prepareScalars } from "./scalars.js";
export { releaseFrom, reserve, useScratch, wipeScratch } from "./scratch.js";
export { fillTable, importPoints } from "./tables.js";

// The kernel's exports; ../kernel.ts gives their types. Functions on points work in the group last selected.
export { selectGroup } from "./coordinate";
export { multiplyFixedBase, reserveMultiples } from "./fixed-base";
export { unpackLane } from "./lanes";
export { msm } from "./msm";
export { addPoints, exportPoint, multiplyPoint, setInfinity } from "./projective";
export { finishRows, reserveWires, scaleTerms, sumRows } from "./quotient";
export { prepareScalars } from "./scalars";
export { releaseFrom, reserve, useScratch, wipeScratch } from "./scratch";
export { fillTable, importPoints } from "./tables";
export { fillRoots, fromEvenPowers, toOddPowers } from "./transform";

// AssemblyScript: opens the kernel's field arithmetic to the tests.
export * from "../../../../generated/assembly/fields";
export { fq2MulSub, fq2SquareSubSub } from "../../../../prover/kernel/assembly/fq2";
export { fqInvert } from "../../../../prover/kernel/assembly/inverse";
export { packLane, pairAdd, pairSub, unpackLane } from "../../../../prover/kernel/assembly/lanes";
export { releaseFrom, reserve, useScratch, wipeScratch } from "../../../../prover/kernel/assembly/scratch";

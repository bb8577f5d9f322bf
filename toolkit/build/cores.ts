import { availableParallelism } from "node:os";
import pLimit from "p-limit";

// A compiler takes some hundreds of megabytes, so a large machine does not get one for each core.
const MOST_AT_ONCE = 6;

/** Runs heavy build work as soon as a core is free. All compilers and key makers share this queue. */
export const onFreeCore = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));

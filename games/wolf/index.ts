export { WolfClient, type WolfOffer } from "./client.js";
export { checkField, type FieldSetup, unshuffledBoard } from "./field.js";
export type { Hunt, WolfRound } from "./history.js";
export { commitWolf, encodeWolfKill, encodeWolfShot } from "./inputs.js";
export { type Board, type Cell, CORPSE, livingSheep, MAX_SIDE, neighbours } from "./rules.js";
export type { Role, WolfMatch, WolfSummary, WolfTurn } from "./state.js";
export { describeRound } from "./story.js";
export { randomWolf, type WolfStrategy, wolfBot } from "./strategy.js";

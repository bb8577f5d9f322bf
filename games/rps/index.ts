export { rpsBotMove } from "./bot.js";
export { checkRpsStake, RPS_MINIMUM_BET, type RpsBet, RpsClient, type RpsSearchResult } from "./client.js";
export { encodeRpsCommit } from "./inputs.js";
export { MOVES, type Move, outcome, parseMove } from "./rules.js";
export type { RpsGame, RpsPlayer, RpsSummary } from "./state.js";

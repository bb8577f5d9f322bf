export { runPokerBot } from "./bot.js";
export { cardName, parseCard } from "./cards.js";
export { PokerClient, type PokerTableTerms } from "./client.js";
export { PokerDealerClient } from "./dealer-client.js";
export { describePokerEvent, type PokerEvent } from "./history.js";
export { encodeHoleCards } from "./hole-cards.js";
export type { PokerAction, PokerOptions, PokerPot, PokerSeat, PokerTableState, PokerToken } from "./state.js";
export type { PokerPhase, PokerStreet } from "./table.js";

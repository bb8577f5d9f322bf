export * from "./blackjack-client.js";
export {
  BLACKJACK_MOVES,
  BLACKJACK_MULTIPLE,
  type BlackjackCard,
  type BlackjackHand,
  type BlackjackMove,
  type BlackjackOutcome,
  handTotal,
  insurancePrice,
} from "./blackjack-rules.js";
export { sampleHouseRandomInput } from "./chance.js";
export { DOUBLER_MULTIPLE, DoublerClient, type FlipState } from "./doubler-client.js";
export * from "./house-client.js";
export * from "./roulette-client.js";
export * from "./roulette-rules.js";
export * from "./skate-client.js";
export { parseStake } from "./stakes.js";
export * from "./tricks-client.js";

// `sheepskin/games`: the games' clients, rules and bots. Everything here loads in a browser.
export type { Deployment } from "../prover/deployment/record.js";
export { formatAmount, formatDuration, parseAmount } from "./common/amounts.js";
export { type Account, confirmationsFor, connectRpc } from "./common/chain.js";
export { ContractError } from "./common/chain-errors.js";
export { commit } from "./common/commitment.js";
export { type ClientOptions, ContractClient, type Provers } from "./common/contract-client.js";
export { CreditClient } from "./common/credit-client.js";
export { type BySeat, type Duel, type DuelStatus, type PlayerRecord, parseGameId, type Seat } from "./common/duel.js";
export { DuelClient, type FinishOptions, type OfferOptions, parseAddress } from "./common/duel-client.js";
export type { Page } from "./common/duel-search.js";
export type { GameEvent } from "./common/events.js";
export {
  exportSecrets,
  importSecrets,
  MemorySecretStore,
  type Secret,
  type SecretKey,
  type SecretRecord,
  type SecretStore,
} from "./common/secret-store.js";
export type { TransactionUpdate } from "./common/transactions.js";
export * from "./house/index.js";
export * from "./poker/index.js";
export * from "./rps/index.js";
export * from "./wolf/index.js";

// The signed request with which a player gets their own cards from the dealer.
import type { TypedDataDomain, TypedDataField } from "ethers";
import { LOCAL_CHAIN_ID } from "../../prover/deployment/local-chain.js";
import { InputError } from "../../prover/errors.js";

export const CARDS_PATH = "/v1/games/poker/cards";
/** The dealer refuses an expiry further off than this, so that no signature can be saved up for a future hand. */
export const LONGEST_REQUEST_SECONDS = 600;

export interface CardRequest {
  tableId: string;
  hand: number;
  /** The last second, by the chain's clock, in which the request holds. */
  expiry: number;
}

export interface SignedCardRequest extends CardRequest {
  player: string;
  signature: string;
}

export interface CardAnswer {
  seat: number;
  cards: string[];
  salt: string;
}

/** The arguments of `signTypedData`, and the first three of `verifyTypedData`. */
export function typedCardRequest(
  chainId: number,
  dealerContract: string,
  { tableId, hand, expiry }: CardRequest,
): [TypedDataDomain, Record<string, TypedDataField[]>, CardRequest] {
  const fields = [
    { name: "tableId", type: "uint256" },
    { name: "hand", type: "uint32" },
    { name: "expiry", type: "uint64" },
  ];
  const domain = { name: "Sheepskin poker", version: "1", chainId, verifyingContract: dealerContract };
  return [domain, { SeeMyCards: fields }, { tableId, hand, expiry }];
}

/** The cards route under a dealer's published URL. Off the local chain, cards cross a network only under TLS. */
export function cardsUrl(dealerUrl: string, chainId: number): URL {
  const url = URL.canParse(dealerUrl) ? new URL(dealerUrl.replace(/\/+$/, "") + CARDS_PATH) : undefined;
  const staysHere = chainId === LOCAL_CHAIN_ID || ["localhost", "127.0.0.1", "[::1]"].includes(url?.hostname ?? "");
  if (url?.protocol === "https:" || (url?.protocol === "http:" && staysHere)) return url;
  throw new InputError("The dealer's URL must start with https://, or anyone on the way could read a player's cards.");
}

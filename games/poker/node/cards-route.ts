import { Contract, TypedDataEncoder, verifyTypedData } from "ethers";
import pLimit from "p-limit";
import { Type } from "typebox";
import { SheepskinError } from "../../../prover/errors.js";
import { ServiceError } from "../../../prover/service/errors.js";
import type { RoutePlugin } from "../../../prover/service/plugin.js";
import { readBlock } from "../../common/chain.js";
import { ContractError } from "../../common/chain-errors.js";
import { requestSeed } from "../../common/keeper-value.js";
import {
  CARDS_PATH,
  type CardAnswer,
  LONGEST_REQUEST_SECONDS,
  type SignedCardRequest,
  typedCardRequest,
} from "../card-request.js";
import { cardName } from "../cards.js";
import type { PokerClient } from "../client.js";
import { DEAL_PURPOSE, type DealtSlot, dealHand, dealHash, dealId, toDeal } from "../deal.js";
import { seatsIn } from "../table.js";

export interface CardsDesk {
  tables: PokerClient;
  chainId: number;
  secret(): Promise<bigint>;
}

const ERC1271_ABI = ["function isValidSignature(bytes32, bytes) view returns (bytes4)"];
const ERC1271_VALID = "0x1626ba7e";
// Anyone can name any contract as their wallet, and it runs on the node that the dealer needs to meet its deadlines.
const WALLET_GAS = 1_000_000n;
const walletCalls = pLimit(2);

const schema = {
  tags: ["games"],
  summary: "Get your own cards and their salt from the dealer, with a signed request",
  body: Type.Object(
    {
      tableId: Type.String({ pattern: "^[0-9]{1,20}$" }),
      hand: Type.Integer({ minimum: 1, maximum: 2 ** 32 - 1, description: "The table's current or last hand" }),
      expiry: Type.Integer({ minimum: 0, maximum: 2 ** 40, description: "At most ten minutes ahead of the chain" }),
      player: Type.String({ pattern: "^0x[0-9a-fA-F]{40}$" }),
      signature: Type.String({ pattern: "^0x([0-9a-fA-F]{2})*$", maxLength: 8192, description: "EIP-712" }),
    },
    { additionalProperties: false },
  ),
  response: { 200: Type.Object({ seat: Type.Integer(), cards: Type.Array(Type.String()), salt: Type.String() }) },
};

export function cardsRoute(desk: CardsDesk): RoutePlugin {
  return (app) => {
    app.post(CARDS_PATH, { config: { access: "open" }, schema }, async ({ body }, reply) => {
      reply.header("cache-control", "no-store");
      return answerCardRequest(desk, body).catch((error) => {
        if (error instanceof ContractError && error.errorName === "NoSuchTable") {
          throw new ServiceError("not_found", error.message);
        }
        if (!(error instanceof SheepskinError && error.code === "chain_unreachable")) throw error;
        throw notYet("The dealer cannot reach the chain.");
      });
    });
  };
}

/** Gives the cards of one seat, to the player who was dealt into it and signed for them. */
export function answerCardRequest(desk: CardsDesk, request: SignedCardRequest): Promise<CardAnswer> {
  const { tables, chainId } = desk;
  const { dealer } = tables;
  const id = BigInt(request.tableId);
  return tables.read(async (at, head) => {
    if (head.timestamp > request.expiry) throw new ServiceError("unauthorized", "The request has expired.");
    if (request.expiry > head.timestamp + LONGEST_REQUEST_SECONDS) {
      throw new ServiceError("unauthorized", `A request may last at most ${LONGEST_REQUEST_SECONDS} seconds.`);
    }
    if (!(await isSigned(desk, request))) {
      throw new ServiceError("unauthorized", "The signature is not that player's, for this table, hand and expiry.");
    }

    const [{ hand, seats }, engagement, context] = await Promise.all([
      tables.contract.getTable(id, at),
      dealer.contract.engagementOf(id, at),
      dealer.contract.contextOf(id, request.hand, 0, at),
    ]);
    if (Number(hand.number) !== request.hand)
      throw new ServiceError("not_found", "That is not the table's latest hand.");
    const seat = [...seats].findIndex(
      ({ player, firstHand }) => player.toLowerCase() === request.player.toLowerCase() && firstHand <= hand.number,
    );
    if (!seatsIn(hand.dealt).includes(seat)) throw new ServiceError("forbidden", "You were not dealt into that hand.");

    // Until its block is confirmed, a reorg could start the hand again with another deck, or another player here.
    const started = await readBlock(tables.provider, Number(engagement.requestBlock));
    if (!started || started.number > tables.confirmedBlock(head)) throw notYet("The hand is not confirmed yet.");
    const source = { purpose: DEAL_PURPOSE, chainId, contract: dealer.deployed.address, id: dealId(id, hand.number) };
    const seed = requestSeed({ ...source, blockHash: started.hash });
    const slots = dealHand({ secret: await desk.secret(), seed, context });
    if (dealHash(toDeal(slots)) !== engagement.deals[request.hand % 2]) throw notYet("The hand has not been dealt.");
    const { cards, salt } = slots[seat] as DealtSlot;
    return { seat, cards: cards.map(cardName), salt: String(salt) };
  });
}

async function isSigned({ tables, chainId }: CardsDesk, request: SignedCardRequest): Promise<boolean> {
  const typed = typedCardRequest(chainId, tables.dealer.deployed.address, request);
  const player = request.player.toLowerCase();
  try {
    if (verifyTypedData(...typed, request.signature).toLowerCase() === player) return true;
  } catch {
    // A contract wallet's signature need not be ECDSA at all.
  }
  const isValidSignature = new Contract(player, ERC1271_ABI, tables.provider).getFunction("isValidSignature");
  if ((await tables.provider.getCode(player)) === "0x") return false;
  const answer = await walletCalls(() =>
    isValidSignature(TypedDataEncoder.hash(...typed), request.signature, { gasLimit: WALLET_GAS }),
  ).catch(() => undefined);
  return answer === ERC1271_VALID;
}

function notYet(message: string): ServiceError {
  return new ServiceError("unavailable", message, { retryAfterSeconds: 1 });
}

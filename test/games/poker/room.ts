import { afterAll, beforeEach } from "vitest";
import { toProofStruct } from "../../../games/common/contract-client.js";
import { type DealSource, encodeDeal } from "../../../games/poker/deal.js";
import { cardsRoute } from "../../../games/poker/node/cards-route.js";
import { PokerRoom } from "../../../scripts/bench/gas/poker-room.js";
import { startChain } from "../../support/chain.js";
import { proverFor } from "../../support/provers.js";
import { openService } from "../../support/service.js";

export { BIG_BLIND, STACK } from "../../../scripts/bench/gas/poker-room.js";

/** The real contracts, verifiers and dealer, which moves only when a test tells it to. */
export const openRoom = async (settings = {}) => PokerRoom.open(await startChain(), proverFor, settings);

/** Serves the dealer's cards route until the file ends. The room's next table publishes its URL. */
export async function serveCards(room: PokerRoom, tables = room.dealer.tables) {
  const route = cardsRoute({ tables, chainId: room.deployment.chainId, secret: async () => room.secret });
  const service = await openService({}, { circuits: [], routes: [route] });
  afterAll(service.close);
  room.url = service.url;
  return service;
}

/** Stands for a prover with the wrong key: its proofs are well formed, and do not verify. */
export async function proverWithOtherKey(name: string) {
  const prover = await proverFor(name);
  return {
    async prove(input: object) {
      const { proof, publicSignals } = await prover.prove(input);
      return { proof: { ...proof, pi_c: proof.pi_a }, publicSignals };
    },
  };
}

/** Starts each test from the chain as it is now. */
export async function rewindBeforeEach({ chain }: PokerRoom) {
  beforeEach(await chain.snapshot());
}

export const sourceOf = async (room: PokerRoom, id: bigint) => room.dealer.sourceOf(id, await room.view());

/** The arguments of `dealCards` after the table's id. */
export async function provedDeal(source: DealSource) {
  const { input, deal, digest } = encodeDeal(source);
  return [deal, digest, toProofStruct(await (await proverFor("pokerDeal")).prove(input))] as const;
}

import { expect, it } from "vitest";
import { GAMES } from "../../../games/list.js";
import { toCalldata } from "../../../prover/index.js";
import { startChain } from "../../support/chain.js";
import { provers } from "../../support/provers.js";

const chain = await startChain();

it("deploys a verifier that accepts proofs of the built key, and only for their own public signals", async () => {
  const verifier = await chain.deployVerifier("rpsCommit");
  const [a, b, c, signals] = toCalldata(await provers("rpsCommit").prove({ context: 1, move: 2, salt: 3 }));
  expect(await verifier.verifyProof!(a, b, c, signals)).toBe(true);
  expect(await verifier.verifyProof!(a, b, c, [signals[0], 2])).toBe(false);
});

it("runs every game's plan", async () => {
  const { contracts } = await chain.deployPlan(GAMES.map((game) => game.plan));
  expect(Object.keys(contracts)).toEqual(expect.arrayContaining(["House", "PokerTable", "PokerDealVerifier"]));
  expect(await chain.provider.getBalance(contracts.House!.address)).toBeGreaterThan(0n);
});

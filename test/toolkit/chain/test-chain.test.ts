import { JsonRpcProvider, ZeroAddress } from "ethers";
import { poseidon3 } from "poseidon-lite/poseidon3";
import { beforeAll, expect, test } from "vitest";
import { isLocalChain, localWallet } from "../../../prover/deployment/local-chain.js";
import { startChain, type TestChain } from "../../support/chain.js";

let chain: TestChain;
let notary: any;
beforeAll(async () => {
  chain = await startChain();
  notary = await chain.deploy("Notary", ZeroAddress);
});

test("links the libraries that a contract needs", async () => {
  expect(await notary.hash([1, 2, 3])).toBe(poseidon3([1, 2, 3]));
  expect(await notary.hash.estimateGas([1, 2, 3])).toBeLessThan(65_000n);
});

test("names the custom error of a revert, and fails when there is none", async () => {
  expect(await chain.revertOf(notary.stamp(10))).toEqual({ name: "TooMany", args: [10n] });
  expect(await chain.revertOf(notary.stamp(11, { gasLimit: 100_000 }))).toEqual({ name: "TooMany", args: [11n] });
  await expect(chain.revertOf(notary.stamp(0))).rejects.toThrow("the call succeeded");
});

test("a snapshot restores state and time, more than once", async () => {
  const restore = await chain.snapshot();
  const start = await chain.now();
  for (const count of [1, 2]) {
    await notary.stamp(count);
    expect(await notary.stamps()).toBe(BigInt(count));
    await chain.advanceTime(600);
    expect(await chain.now()).toBeGreaterThanOrEqual(start + 600);
    await restore();
    expect(await chain.now()).toBe(start);
  }
});

test("a wallet sends back to back, with no stale nonce, and into one block on request", async () => {
  const wallet = localWallet(3, chain.provider);
  const send = () => wallet.sendTransaction({ to: ZeroAddress, value: 1 });
  const sent = await chain.inOneBlock(async () => [await send(), await send()]);
  const [first, second] = await Promise.all(sent.map((transaction) => transaction.wait()));
  expect(second!.blockNumber).toBe(first!.blockNumber);
  expect((await (await send()).wait())!.blockNumber).toBe(first!.blockNumber + 1);
});

test("serves JSON-RPC on loopback", async () => {
  const server = await chain.listen(0);
  const provider = new JsonRpcProvider(server.url);
  expect(await isLocalChain(provider)).toBe(true);
  provider.destroy();
  await server.close();
});
